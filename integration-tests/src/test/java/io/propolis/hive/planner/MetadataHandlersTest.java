package io.propolis.hive.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.junit.HiveExtension;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hive.com.google.common.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MetadataHandlersTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup("CREATE TABLE pairs (id INT, k INT) STORED AS ORC;");

  private static final String SQL =
      "EXPLAIN SELECT a.k, count(*) FROM pairs a JOIN pairs b ON a.id = b.k GROUP BY a.k";

  private static Set<Object> handlers() throws IllegalAccessException {
    Object cache = FieldUtils.readStaticField(JaninoRelMetadataProvider.class, "HANDLERS", true);
    return new HashSet<>(((Cache<?, ?>) cache).asMap().keySet());
  }

  private static Set<Object> compiledBySecondPlanning(String mode) throws IllegalAccessException {
    HIVE.set("propolis.mode", mode).session().execute(SQL);
    Set<Object> before = handlers();
    HIVE.session().execute(SQL);
    Set<Object> added = handlers();
    added.removeAll(before);
    return added;
  }

  @Test
  void areCompiledOnceWhereStockHiveDoesSoForEachStatement() throws IllegalAccessException {
    assertThat(compiledBySecondPlanning("on")).isEmpty();
    assertThat(compiledBySecondPlanning("off")).isNotEmpty();
  }
}
