<?xml version="1.0" encoding="UTF-8"?>
<!-- Copy these properties into HiveServer2's hive-site.xml. The sandbox loads this same file. -->
<configuration>
  <property>
    <name>hive.query.lifetime.hooks</name>
    <value>io.propolis.PropolisHook</value>
    <description>Installs Propolis. If you have hooks already, add this one after a comma.</description>
  </property>
  <property>
    <name>propolis.mode</name>
    <value>on</value>
    <description>on; shadow, to report what would change and run Hive's plan; or off.</description>
  </property>
  <property>
    <name>hive.security.authorization.sqlstd.confwhitelist.append</name>
    <value>propolis\..*</value>
    <description>
      Lets sessions SET Propolis's settings under SQL-standard or Ranger authorization.
      If you have entries already, add this one after a vertical bar.
    </description>
  </property>
</configuration>
