<?xml version="1.0" encoding="UTF-8"?>
<!-- 
  What the sandbox adds to conf/hive-site.xml. It differs from Hive's defaults only where running inside one JVM needs
  that, since any other difference could hide a fault from the tests.
 -->
<configuration>
  <!-- Several sandboxes run at once, so each writes below its own folder. -->
  <property><name>hive.exec.scratchdir</name><value>${propolis.sandbox.scratch}/hive</value></property>
  <property><name>hive.exec.local.scratchdir</name><value>${propolis.sandbox.scratch}/local</value></property>
  <property><name>hive.downloaded.resources.dir</name><value>${propolis.sandbox.scratch}/resources/${hive.session.id}</value></property>
  <property><name>hive.querylog.location</name><value>${propolis.sandbox.scratch}/history</value></property>
  <property><name>hive.user.install.directory</name><value>${propolis.sandbox.scratch}/jars</value></property>
  <property><name>hive.query.results.cache.directory</name><value>${propolis.sandbox.scratch}/results</value></property>
  <property><name>hive.server2.logging.operation.log.location</name><value>${propolis.sandbox.scratch}/operations</value></property>
  <property><name>hive.repl.rootdir</name><value>${propolis.sandbox.scratch}/repl</value></property>
  <property><name>hadoop.tmp.dir</name><value>${propolis.sandbox.scratch}/hadoop</value></property>

  <!-- A new Derby metastore has no schema, and no schematool runs before it. -->
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>

  <!-- Merges the statistics of partitions in Java. The SQL for it overflows Derby's DECIMAL at 100,000. -->
  <property><name>hive.stats.fetch.bitvector</name><value>true</value></property>

  <!-- HiveServer2 tells the metastore this at its start; a bare driver does not. Without it there are no ACID tables. -->
  <property><name>hive.metastore.client.capabilities</name><value>CONNECTORREAD,CONNECTORWRITE,EXTREAD,EXTWRITE,HIVEBUCKET2,HIVECACHEINVALIDATE,HIVEFULLACIDREAD,HIVEFULLACIDWRITE,HIVEMANAGEDINSERTREAD,HIVEMANAGEDINSERTWRITE,HIVEMANAGESTATS,HIVEMQT,HIVESQL</value></property>

  <!-- Hive 4.0 still defaults to MapReduce. -->
  <property><name>hive.execution.engine</name><value>tez</value></property>

  <!-- As under HiveServer2, a session starts Tez at its first query. -->
  <property><name>hive.cli.tez.initialize.session</name><value>false</value></property>

  <!-- Hive sizes its hash tables by a container's memory, which a cluster's mapred-site.xml would give. -->
  <property><name>hive.tez.container.size</name><value>1024</value></property>

  <!-- A small DAG in this JVM ends long before the default wait of half a second. -->
  <property><name>hive.tez.dag.status.check.interval</name><value>10ms</value></property>

  <!-- Tasks share this JVM, in which Hive would remember one's failed read and drop the last rows of later ones. -->
  <property><name>hive.io.exception.handlers</name><value>io.propolis.sandbox.hive.ReadFailureCleaner</value></property>

  <!-- Only a remote metastore serves notifications to HiveServer2's poller. -->
  <property><name>hive.notification.event.poll.interval</name><value>0s</value></property>
</configuration>
