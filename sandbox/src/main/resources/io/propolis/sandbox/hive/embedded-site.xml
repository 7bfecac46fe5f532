<?xml version="1.0" encoding="UTF-8"?>
<!-- What the sandbox adds to conf/hive-site.xml to run Hive inside one JVM. -->
<configuration>
  <!-- Everything is written below this JVM's own folder. -->
  <property><name>hive.exec.scratchdir</name><value>${propolis.sandbox.scratch}/hive</value></property>
  <property><name>hive.exec.local.scratchdir</name><value>${propolis.sandbox.scratch}/local</value></property>
  <property><name>hive.downloaded.resources.dir</name><value>${propolis.sandbox.scratch}/resources/${hive.session.id}</value></property>
  <property><name>hive.querylog.location</name><value>${propolis.sandbox.scratch}/history</value></property>
  <property><name>hive.user.install.directory</name><value>${propolis.sandbox.scratch}/jars</value></property>
  <property><name>hive.query.results.cache.directory</name><value>${propolis.sandbox.scratch}/results</value></property>
  <property><name>hive.server2.logging.operation.log.location</name><value>${propolis.sandbox.scratch}/operations</value></property>
  <property><name>hive.repl.rootdir</name><value>${propolis.sandbox.scratch}/repl</value></property>
  <property><name>hadoop.tmp.dir</name><value>${propolis.sandbox.scratch}/hadoop</value></property>

  <!-- An embedded Derby metastore. -->
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>

  <!-- Merges the statistics of partitions in Java. The SQL for it overflows Derby's DECIMAL at 100,000. -->
  <property><name>hive.stats.fetch.bitvector</name><value>true</value></property>

  <!-- What HiveServer2 tells the metastore that it can do. Without it there are no ACID tables. -->
  <property><name>hive.metastore.client.capabilities</name><value>CONNECTORREAD,CONNECTORWRITE,EXTREAD,EXTWRITE,HIVEBUCKET2,HIVECACHEINVALIDATE,HIVEFULLACIDREAD,HIVEFULLACIDWRITE,HIVEMANAGEDINSERTREAD,HIVEMANAGEDINSERTWRITE,HIVEMANAGESTATS,HIVEMQT,HIVESQL</value></property>

  <!-- Tez in this JVM. -->
  <property><name>hive.execution.engine</name><value>tez</value></property>
  <property><name>hive.cli.tez.session.async</name><value>false</value></property>
  <property><name>hive.cli.tez.initialize.session</name><value>false</value></property>
  <property><name>hive.tez.container.size</name><value>1024</value></property>
  <property><name>hive.tez.cpu.vcores</name><value>1</value></property>
  <property><name>hive.tez.dag.status.check.interval</name><value>10ms</value></property>
  <property><name>hive.io.exception.handlers</name><value>io.propolis.sandbox.hive.ReadFailureCleaner</value></property>

  <!-- Services that a sandbox has no use for. A cached result would hide a difference between two plans. -->
  <property><name>hive.query.results.cache.enabled</name><value>false</value></property>
  <property><name>hive.scheduled.queries.executor.enabled</name><value>false</value></property>
  <property><name>hive.query.reexecution.stats.persist.scope</name><value>query</value></property>
  <property><name>hive.notification.event.poll.interval</name><value>0s</value></property>
</configuration>
