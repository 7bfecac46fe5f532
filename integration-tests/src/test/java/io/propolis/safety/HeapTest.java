package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.hive.statement.Statement;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.junit.jupiter.api.Test;

/** Calcite's static caches keep Hive's planners. They must not keep a statement of ours too. */
public class HeapTest extends Sales {
  private static final List<WeakReference<Statement>> COMPILED = new ArrayList<>();

  @Test
  void nothingOutlivesAStatement() {
    hive.set("hive.query.lifetime.hooks", Witness.class.getName());
    hive.explainCbo(QUERY);
    hive.execute(QUERY);
    hive.execute("SELECT k, count(*) FROM sales GROUP BY ROLLUP (k) HAVING k IS NULL");
    hive.execute("SELECT s.v + 1 FROM sales s LEFT JOIN wanted w ON s.k = w.k WHERE w.tag IS NULL");

    System.gc();

    assertThat(COMPILED).hasSize(4).allMatch(statement -> statement.get() == null);
  }

  public static class Witness implements QueryLifeTimeHook {
    @Override
    public void afterCompile(QueryLifeTimeHookContext context, boolean hasError) {
      COMPILED.add(new WeakReference<>(Statement.current().orElseThrow()));
    }

    @Override
    public void beforeCompile(QueryLifeTimeHookContext context) {}

    @Override
    public void beforeExecution(QueryLifeTimeHookContext context) {}

    @Override
    public void afterExecution(QueryLifeTimeHookContext context, boolean hasError) {}
  }
}
