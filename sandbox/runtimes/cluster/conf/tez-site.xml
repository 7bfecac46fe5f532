<?xml version="1.0" encoding="UTF-8"?>
<!-- Tez on YARN. -->
<configuration>
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.use.cluster.hadoop-libs</name><value>true</value></property>
  <property><name>tez.am.resource.memory.mb</name><value>1024</value></property>
  <property><name>tez.am.launch.cmd-opts</name><value>@${env.PROPOLIS_CLUSTER}/jvm.options</value></property>
  <property><name>tez.am.tez-ui.webservice.enable</name><value>false</value></property>
  <property><name>tez.counters.max</name><value>50000</value></property>
  <property><name>tez.counters.max.groups</name><value>5000</value></property>
  <property><name>tez.runtime.pipelined.sorter.lazy-allocate.memory</name><value>true</value></property>

  <!-- On one node, Tez would otherwise read map output from the disk, and never shuffle. -->
  <property><name>tez.runtime.optimize.local.fetch</name><value>false</value></property>

  <!-- A new container costs more than a small query. -->
  <property><name>tez.am.container.idle.release-timeout-min.millis</name><value>60000</value></property>
  <property><name>tez.am.container.idle.release-timeout-max.millis</name><value>90000</value></property>
  <property><name>tez.dag.status.pollinterval-ms</name><value>50</value></property>
</configuration>
