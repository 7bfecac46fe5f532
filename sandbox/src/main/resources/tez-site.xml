<?xml version="1.0" encoding="UTF-8"?>
<!-- Tez in local mode. Its application master reads this file, not the session. -->
<configuration>
  <!-- There is no YARN, no HDFS for Tez's jars, and no shuffle service. -->
  <property><name>tez.local.mode</name><value>true</value></property>
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.runtime.optimize.local.fetch</name><value>true</value></property>

  <!-- These two would listen on every address. -->
  <property><name>tez.local.mode.without.network</name><value>true</value></property>
  <property><name>tez.am.tez-ui.webservice.enable</name><value>false</value></property>

  <!-- The application master cannot outlive this JVM. -->
  <property><name>tez.dag.recovery.enabled</name><value>false</value></property>

  <!-- Several sandboxes run at once, so each writes below its own folder. -->
  <property><name>tez.staging-dir</name><value>${propolis.sandbox.scratch}/tez</value></property>
  <property><name>tez.local.cache.root.folder</name><value>${propolis.sandbox.scratch}</value></property>

  <!-- Hive's operators keep state in static fields, so two tasks cannot share a JVM at once. -->
  <property><name>tez.am.inline.task.execution.max-tasks</name><value>1</value></property>

  <!-- Large TPC-DS queries pass the default limits. -->
  <property><name>tez.counters.max</name><value>50000</value></property>
  <property><name>tez.counters.max.groups</name><value>5000</value></property>

  <!-- The default waits suit a cluster; here they would be most of a small query's time. -->
  <property><name>tez.dag.status.pollinterval-ms</name><value>10</value></property>
  <property><name>tez.am.sleep.time.before.exit.millis</name><value>0</value></property>
  <property><name>tez.task.get-task.sleep.interval-ms.max</name><value>5</value></property>
  <property><name>tez.task.am.heartbeat.interval-ms.max</name><value>5</value></property>

  <!-- A sort buffer is allocated whole for every task. -->
  <property><name>tez.runtime.pipelined.sorter.lazy-allocate.memory</name><value>true</value></property>
</configuration>
