<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own: copy this folder anywhere. See docs/writing-rules.md. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>example-rules</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- The Java of Hive 4.1. For a server on Java 8, write Java 8. -->
    <maven.compiler.release>17</maven.compiler.release>
    <propolis.version>0.2.0</propolis.version>
  </properties>

  <dependencies>
    <!-- The server has Propolis, Hive and Calcite already. -->
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis</artifactId>
      <version>${propolis.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Ahead of Hive, so that the sandbox's settings are found first. -->
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-sandbox</artifactId>
      <version>${propolis.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.propolis</groupId>
      <artifactId>propolis-runtime-hive-4.1.0</artifactId>
      <version>${propolis.version}</version>
      <type>pom</type>
      <scope>provided</scope>
    </dependency>
    <!-- Calcite's annotations. Without them the compiler warns of an "unknown enum constant". -->
    <dependency>
      <groupId>org.apiguardian</groupId>
      <artifactId>apiguardian-api</artifactId>
      <version>1.1.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.42.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.13.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>example-rules</finalName>
    <testResources>
      <!-- The embedded Hive takes its hive-site.xml from the classpath. -->
      <testResource>
        <directory>conf</directory>
      </testResource>
    </testResources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <proc>none</proc>
          <failOnWarning>true</failOnWarning>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>
            -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -Dfile.encoding=UTF-8
            --add-opens=java.base/java.io=ALL-UNNAMED
            --add-opens=java.base/java.lang=ALL-UNNAMED
            --add-opens=java.base/java.net=ALL-UNNAMED
            --add-opens=java.base/java.nio=ALL-UNNAMED
            --add-opens=java.base/java.time=ALL-UNNAMED
            --add-opens=java.base/java.util=ALL-UNNAMED
            --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
            --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED
            --add-opens=java.base/java.util.regex=ALL-UNNAMED
          </argLine>
          <systemPropertyVariables>
            <propolis.sandbox.dir>${project.build.directory}/sandbox</propolis.sandbox.dir>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
