<?xml version="1.0" encoding="UTF-8"?>
<!-- The layout of lib/ is what the propolis launcher expects of a release. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>release</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>../propolis</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>target/THIRD-PARTY.txt</source>
    </file>
    <file>
      <source>../hive-plugin/target/propolis.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../cli/target/propolis-cli.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../sandbox/target/propolis-sandbox.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../cli/target/jdbc/hive-jdbc.jar</source>
      <outputDirectory>lib/jdbc</outputDirectory>
    </file>
    <file>
      <source>../cli/target/jdbc/slf4j-nop.jar</source>
      <outputDirectory>lib/jdbc</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>NOTICE</include>
        <include>conf/**</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>sandbox/jvm.options</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib/third-party</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>io.propolis:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
