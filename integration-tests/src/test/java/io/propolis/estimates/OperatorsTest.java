package io.propolis.estimates;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.hive.stats.Operators;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.junit.jupiter.api.Test;

class OperatorsTest {
  private final CompilationOpContext context = new CompilationOpContext();

  private Operator<?> below(Operator<?>... parents) {
    Operator<?> child = new ForwardOperator(context);
    for (Operator<?> parent : parents) {
      parent.getChildOperators().add(child);
      child.getParentOperators().add(parent);
    }
    return child;
  }

  /** Each lateral view is such a diamond. */
  @Test
  void walksAHundredDiamondsOnce() {
    Operator<?> first = below();
    Operator<?> last = first;
    for (int i = 0; i < 100; i++) {
      last = below(below(last), below(last));
    }
    assertThat(Operators.downstream(first)).hasSize(301);
    assertThat(Operators.upstream(last, it -> true)).hasSize(301);
    assertThat(Operators.upstream(last, it -> false)).hasSize(3);
  }
}
