<?xml version="1.0" encoding="UTF-8"?>
<!-- What ./run adds to each file of conf under Kerberos. The daemons are hadoop, and Hive is hive. -->
<configuration>
  <property><name>hadoop.security.authentication</name><value>kerberos</value></property>
  <property><name>hadoop.proxyuser.hive.hosts</name><value>*</value></property>
  <property><name>hadoop.proxyuser.hive.users</name><value>alice,bob</value></property>
  <property><name>hadoop.user.group.static.mapping.overrides</name><value>hadoop=;hive=;alice=;bob=</value></property>

  <property><name>dfs.block.access.token.enable</name><value>true</value></property>
  <property><name>dfs.namenode.kerberos.principal</name><value>hadoop/localhost@EXAMPLE.COM</value></property>
  <property><name>dfs.datanode.kerberos.principal</name><value>hadoop/localhost@EXAMPLE.COM</value></property>
  <property><name>dfs.web.authentication.kerberos.principal</name><value>HTTP/localhost@EXAMPLE.COM</value></property>
  <property><name>yarn.resourcemanager.principal</name><value>hadoop/localhost@EXAMPLE.COM</value></property>
  <property><name>yarn.nodemanager.principal</name><value>hadoop/localhost@EXAMPLE.COM</value></property>
  <property><name>dfs.namenode.keytab.file</name><value>${env.PROPOLIS_CLUSTER}/keytab</value></property>
  <property><name>dfs.datanode.keytab.file</name><value>${env.PROPOLIS_CLUSTER}/keytab</value></property>
  <property><name>yarn.resourcemanager.keytab</name><value>${env.PROPOLIS_CLUSTER}/keytab</value></property>
  <property><name>yarn.nodemanager.keytab</name><value>${env.PROPOLIS_CLUSTER}/keytab</value></property>

  <!-- A secure DataNode would otherwise need privileged ports, or certificates. -->
  <property><name>ignore.secure.ports.for.testing</name><value>true</value></property>

  <!-- Under Kerberos, YARN's shuffle needs Hadoop's native library. -->
  <property><name>tez.runtime.optimize.local.fetch</name><value>true</value></property>

  <!-- Room for two users, each with an application master and idle containers. -->
  <property><name>yarn.nodemanager.resource.memory-mb</name><value>8192</value></property>
</configuration>
