package io.propolis.bounds;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.plan.OperatorGraph;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.junit.jupiter.api.Test;

class OperatorGraphTest {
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
    assertThat(OperatorGraph.downstream(first)).hasSize(301);
    assertThat(OperatorGraph.upstream(last, it -> true)).hasSize(301);
    assertThat(OperatorGraph.upstream(last, it -> false)).hasSize(3);
  }
}
