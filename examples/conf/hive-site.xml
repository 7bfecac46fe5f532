<?xml version="1.0" encoding="UTF-8"?>
<!-- Adds one of Calcite's own rules to Hive, with no code. -->
<configuration>
  <property>
    <name>hive.query.lifetime.hooks</name>
    <value>io.propolis.PropolisHook</value>
  </property>
  <property>
    <name>propolis.pass.merge-aggregates.after</name>
    <value>post-join</value>
  </property>
  <property>
    <name>propolis.pass.merge-aggregates.rules</name>
    <value>org.apache.calcite.rel.rules.CoreRules#AGGREGATE_MERGE</value>
    <description>Makes one GROUP BY out of a GROUP BY over a finer one, which saves a shuffle.</description>
  </property>
</configuration>
