package io.propolis.rules.repair.window;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Vertex;
import io.propolis.rules.common.WindowOperators;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.PTFOperator;

/**
 * Honours the clause in {@code last_value(v) IGNORE NULLS OVER (ORDER BY id)}, and in {@code
 * first_value}. Hive's vectorizer does not read it. The row operator does.
 */
public final class RepairIgnoreNulls extends PhysicalRule<PTFOperator> implements Repair {
  /** Creates the rule. */
  public RepairIgnoreNulls() {
    super(Registry.REPAIR_FAMILY, "Keeps the IGNORE NULLS of first_value and last_value");
  }

  @Override
  public String ticket() {
    return "HIVE-29122";
  }

  @Override
  public Optional<PTFOperator> match(Vertex vertex) {
    return WindowOperators.vectorized(vertex)
        .filter(
            window ->
                WindowOperators.functions(window).stream().anyMatch(it -> !it.respectNulls()));
  }

  @Override
  public void apply(PTFOperator window, Vertex vertex) {
    vertex.runInRowMode();
  }
}
