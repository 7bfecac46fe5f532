<?xml version="1.0" encoding="UTF-8"?>
<!-- What replaces the sandbox's Hive settings under a cluster. -->
<configuration>
  <property><name>hive.metastore.warehouse.dir</name><value>hdfs://localhost:8020/warehouse</value></property>
  <property><name>hive.exec.scratchdir</name><value>/tmp/hive</value></property>
  <property><name>hive.user.install.directory</name><value>/user</value></property>
  <property><name>hive.query.results.cache.directory</name><value>/tmp/results</value></property>
  <property><name>hive.tez.java.opts</name><value>-Xmx800m @${env.PROPOLIS_CLUSTER}/jvm.options</value></property>

  <!-- The sandbox's handler is not in the containers. -->
  <property><name>hive.io.exception.handlers</name><value></value></property>
</configuration>
