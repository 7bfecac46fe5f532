# shellcheck shell=bash
# Copy these lines to the end of HiveServer2's hive-env.sh. The sandbox loads this same file.

PROPOLIS_JAR="${PROPOLIS_JAR:-/opt/propolis/propolis.jar}"

# Puts the jar on the class path, after Hive's own jars. It is not shipped to Tez.
case ":${HIVE_CLASSPATH:-}:" in
  *":$PROPOLIS_JAR:"*) ;;
  *) HIVE_CLASSPATH="${HIVE_CLASSPATH:+$HIVE_CLASSPATH:}$PROPOLIS_JAR" ;;
esac
export HIVE_CLASSPATH

# Needed only where the JVM cannot attach to itself: on a JRE, or with dynamic agents switched off.
# Only HiveServer2 reads this variable; Beeline and the metastore do not.
# export HIVESERVER2_HADOOP_OPTS="${HIVESERVER2_HADOOP_OPTS:+$HIVESERVER2_HADOOP_OPTS }-javaagent:$PROPOLIS_JAR"
