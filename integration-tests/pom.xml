<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.propolis</groupId>
    <artifactId>propolis-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>propolis-integration-tests</artifactId>
  <name>Propolis integration tests</name>
  <description>The .q suites and the tests that need a real Hive</description>

  <dependencies>
    <!-- Ahead of Hive, so that its settings and its stand-in for a Tez class are found first. -->
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-sandbox</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-runtime-hive-4.1.0</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <!-- Tests read the classpath.txt of these two; none of their jars is wanted here. -->
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-runtime-hive-4.0.1</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-runtime-hive-4.2.0</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-runtime-hive-4.2.1</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- Its policy engine runs on the libraries that come with Hive. -->
    <dependency>
      <groupId>org.apache.ranger</groupId>
      <artifactId>ranger-plugins-common</artifactId>
      <version>2.7.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>hive-3</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.hive</groupId>
                  <artifactId>hive-exec</artifactId>
                  <version>3.1.3</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.slf4j</groupId>
                  <artifactId>slf4j-api</artifactId>
                  <version>1.7.36</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.slf4j</groupId>
                  <artifactId>slf4j-simple</artifactId>
                  <version>1.7.36</version>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.directory}/hive-3</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Tests named *IT start the packaged jars in JVMs of their own. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.classes.default = concurrent
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 2
            </configurationParameters>
          </properties>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- With one compiler tier the code cache has 48 MB. Hive needs twice that, or it is compiled again and again. -->
          <argLine>@${maven.multiModuleProjectDirectory}/sandbox/jvm.options -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xms1536m -Xmn768m</argLine>
          <!-- As on a server. -->
          <enableAssertions>false</enableAssertions>
          <forkCount>2</forkCount>
          <!-- The long suites then start midway, and the two JVMs end together. -->
          <runOrder>alphabetical</runOrder>
          <systemPropertyVariables>
            <!-- So that no plan depends on how busy the machine is. -->
            <propolis.sample.seconds>60</propolis.sample.seconds>
            <propolis.sandbox.dir>${maven.multiModuleProjectDirectory}/.sandbox</propolis.sandbox.dir>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>cluster</id>
      <activation>
        <property><name>cluster</name></property>
      </activation>
      <dependencies>
        <!-- So that it is built first; none of its jars is wanted here. -->
        <dependency>
          <groupId>io.propolis</groupId>
          <artifactId>propolis-runtime-cluster</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions>
            <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
          </exclusions>
        </dependency>
        <!-- KerberosIT starts these two inside the cluster's network. -->
        <dependency>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>hadoop-minikdc</artifactId>
          <version>${hadoop.version}</version>
          <scope>test</scope>
          <exclusions>
            <exclusion><groupId>junit</groupId><artifactId>junit</artifactId></exclusion>
            <exclusion><groupId>org.jboss.xnio</groupId><artifactId>*</artifactId></exclusion>
            <exclusion><groupId>org.jline</groupId><artifactId>*</artifactId></exclusion>
            <exclusion><groupId>org.slf4j</groupId><artifactId>*</artifactId></exclusion>
          </exclusions>
        </dependency>
        <dependency>
          <groupId>org.junit.platform</groupId>
          <artifactId>junit-platform-console</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
