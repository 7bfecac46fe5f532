<?xml version="1.0" encoding="UTF-8"?>
<!-- Hadoop settings that must reach every Configuration in the JVM. -->
<configuration>
  <property><name>fs.file.impl</name><value>io.propolis.sandbox.hive.QuickLocalFileSystem</value></property>
  <property><name>io.file.buffer.size</name><value>32768</value></property>
  <property><name>hadoop.tmp.dir</name><value>${propolis.sandbox.scratch}/hadoop</value></property>
</configuration>
