<?xml version="1.0" encoding="UTF-8"?>
<!-- Ports can be fixed, since each cluster has a network of its own. -->
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://localhost:8020</value></property>
  <property><name>hadoop.tmp.dir</name><value>${env.PROPOLIS_CLUSTER}/data</value></property>
</configuration>
