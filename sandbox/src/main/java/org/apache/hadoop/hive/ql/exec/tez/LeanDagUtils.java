package org.apache.hadoop.hive.ql.exec.tez;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.mapred.JobConf;

/**
 * Leaves the settings that have Hive's defaults out of a DAG. Tez copies and parses them about ten
 * times for each vertex, and Hive falls back on the default of one that is missing. This class lies
 * in Hive's package to reach the constructor that Hive's own tests use.
 */
public final class LeanDagUtils extends DagUtils {
  /** Readers, writers and the metastore's client read these by name, with defaults of their own. */
  private static final Pattern READ_BY_NAME =
      Pattern.compile(
          ".*\\b(orc|parquet|avro|rcfile|metastore|txn|script|jar|mv)\\b.*"
              + "|hive\\.(execution\\.engine|local\\.time\\.zone|tez\\.input\\.format)");

  private static final List<ConfVars> REMOVABLE =
      Arrays.stream(ConfVars.values())
          .filter(it -> it.varname.startsWith("hive.") && it.getDefaultValue() != null)
          .filter(it -> !READ_BY_NAME.matcher(it.varname).matches())
          .toList();

  /**
   * A task takes what its DAG lacks from the application master, which has the values of the
   * session's first DAG. So a setting stays once any DAG has had another value for it.
   */
  private static final Set<ConfVars> CHANGED = ConcurrentHashMap.newKeySet();

  private LeanDagUtils() {
    super(List.of());
  }

  /** Has a compiled task build its DAG so. Does nothing on Hive 4.2, whose constructor differs. */
  public static void useIn(TezTask task) {
    if (Arrays.stream(DagUtils.class.getDeclaredConstructors())
        .anyMatch(it -> List.of(it.getParameterTypes()).equals(List.of(List.class)))) {
      try {
        FieldUtils.writeField(task, "utils", new LeanDagUtils(), true);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @Override
  public JobConf createConfiguration(HiveConf session, boolean skipAmConf) throws IOException {
    JobConf conf = super.createConfiguration(session, skipAmConf);
    for (ConfVars setting : REMOVABLE) {
      String value = conf.getRaw(setting.varname);
      if (value != null && !value.equals(setting.getDefaultValue())) {
        CHANGED.add(setting);
      } else if (!CHANGED.contains(setting)) {
        conf.unset(setting.varname);
      }
    }
    return conf;
  }
}
