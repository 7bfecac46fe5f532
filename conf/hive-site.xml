<?xml version="1.0" encoding="UTF-8"?>
<!-- Copy these properties into HiveServer2's hive-site.xml. The sandbox loads this same file, with the mode on. -->
<configuration>
  <property>
    <name>hive.query.lifetime.hooks</name>
    <value>io.propolis.PropolisHook</value>
    <description>Installs Propolis. If you have hooks already, add this one after a comma.</description>
  </property>
  <property>
    <name>propolis.mode</name>
    <value>shadow</value>
    <description>
      Start with shadow, which logs what would change and runs Hive's plan. Go on to repairs, then to on.
      propolis.properties changes the mode without a restart.
    </description>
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
