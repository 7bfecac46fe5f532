package io.propolis.rules.repair.window;

import io.propolis.rules.common.WindowOperators;
import org.apache.hadoop.hive.ql.exec.PTFOperator;

/**
 * Honours the clause in {@code last_value(v) IGNORE NULLS OVER (ORDER BY id)}, and in {@code
 * first_value}. Hive's vectorizer does not read it. The row operator does.
 */
public final class RepairIgnoreNulls extends WindowRepair {
  /** Creates the rule. */
  public RepairIgnoreNulls() {
    super("Keeps the IGNORE NULLS of first_value and last_value");
  }

  @Override
  public String ticket() {
    return "HIVE-29122";
  }

  @Override
  public String fixedIn() {
    return "4.2";
  }

  @Override
  boolean defeatsVectorizer(PTFOperator window) {
    return WindowOperators.functions(window).stream().anyMatch(it -> !it.respectNulls());
  }
}
