<?xml version="1.0" encoding="UTF-8"?>
<!-- One NodeManager, with room for Tez's application master and three containers. -->
<configuration>
  <property><name>yarn.resourcemanager.hostname</name><value>localhost</value></property>
  <property><name>yarn.resourcemanager.scheduler.class</name><value>org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler</value></property>
  <property><name>yarn.resourcemanager.nodemanagers.heartbeat-interval-ms</name><value>100</value></property>
  <property><name>yarn.nodemanager.hostname</name><value>localhost</value></property>
  <property><name>yarn.nodemanager.aux-services</name><value>mapreduce_shuffle</value></property>
  <property><name>yarn.nodemanager.resource.memory-mb</name><value>4096</value></property>
  <property><name>yarn.nodemanager.vmem-check-enabled</name><value>false</value></property>
  <property><name>yarn.nodemanager.pmem-check-enabled</name><value>false</value></property>
  <property><name>yarn.nodemanager.disk-health-checker.enable</name><value>false</value></property>
  <property><name>yarn.nodemanager.log-dirs</name><value>${env.PROPOLIS_CLUSTER}/logs/containers</value></property>
  <property><name>yarn.nodemanager.env-whitelist</name><value>JAVA_HOME,PATH,LANG,LC_ALL,TZ,PROPOLIS_CLUSTER</value></property>

  <!-- Containers get Hadoop and Tez from here, hive-exec.jar from HDFS, and nothing of Propolis. -->
  <property><name>yarn.application.classpath</name><value>${env.PROPOLIS_CLUSTER}/conf,${env.PROPOLIS_CLUSTER}/tez/*,${env.PROPOLIS_CLUSTER}/hadoop/*</value></property>
</configuration>
