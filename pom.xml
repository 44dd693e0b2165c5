<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>offbox</groupId>
  <artifactId>offbox-parent</artifactId>
  <version>1.0.0</version>
  <packaging>pom</packaging>
  <name>Offbox</name>
  <description>Opens Linux perf recordings on any desktop.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>core-parser</module>
    <module>viewer-app</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Columns store an enum as one byte, its ordinal. -->
    <errorprone>-Xplugin:ErrorProne -Xep:EnumOrdinal:OFF -XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone>
    <!-- Jazzer's hooks would stay in the JVM, and slow and disturb every later test. -->
    <test.jvm.options>-Djazzer.hooks=false</test.jvm.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit5</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <!-- Linking each indy string concatenation costs more start-up time than it ever wins back. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>add-test-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${maven.multiModuleProjectDirectory}/test-support/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>${test.jvm.options}</argLine>
          <systemPropertyVariables>
            <offbox.home>${maven.multiModuleProjectDirectory}</offbox.home>
          </systemPropertyVariables>
          <environmentVariables>
            <OFFBOX_CACHE>${project.build.directory}/test-cache</OFFBOX_CACHE>
            <OFFBOX_CONFIG>${project.build.directory}/test-config</OFFBOX_CONFIG>
            <DEBUGINFOD_URLS></DEBUGINFOD_URLS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>fuzz</id>
      <activation>
        <property>
          <name>env.JAZZER_FUZZ</name>
        </property>
      </activation>
      <properties>
        <test.jvm.options>-Xmx512m -Djazzer.instrument=offbox.**</test.jvm.options>
      </properties>
    </profile>
    <!-- The launcher's build. It keeps to its own folder, so that the linters never take its classes for checked. -->
    <profile>
      <id>app</id>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <directory>${project.basedir}/target/app-build</directory>
        <finalName>${project.artifactId}</finalName>
      </build>
    </profile>
    <profile>
      <id>benchmark</id>
      <build>
        <directory>${project.basedir}/target/benchmark-build</directory>
      </build>
    </profile>
    <!-- On unless -Dquick is given, as the launcher does. -->
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Werror</arg>
                <arg>-Xlint:rawtypes,unchecked</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/*/java/**/*.java</include>
                  <include>test-support/java/**/*.java</include>
                </includes>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
