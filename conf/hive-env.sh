# shellcheck shell=bash
# Copy these lines into HiveServer2's hive-env.sh. The sandbox loads this same file.

PROPOLIS_JAR="${PROPOLIS_JAR:-/opt/propolis/propolis.jar}"

# Puts the jar on HiveServer2's classpath.
export HIVE_AUX_JARS_PATH="${HIVE_AUX_JARS_PATH:+$HIVE_AUX_JARS_PATH,}$PROPOLIS_JAR"

# Needed only where the JVM cannot attach to itself: on a JRE, or with dynamic agents switched off.
# export HADOOP_CLIENT_OPTS="$HADOOP_CLIENT_OPTS -javaagent:$PROPOLIS_JAR"
