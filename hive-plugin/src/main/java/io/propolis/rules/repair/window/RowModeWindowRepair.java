package io.propolis.rules.repair.window;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Vertex;
import io.propolis.rules.common.WindowOperators;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.PTFOperator;

/** Gives a window to Hive's row operator where the vectorized one is wrong. */
abstract class RowModeWindowRepair extends PhysicalRule<PTFOperator> implements Repair {
  RowModeWindowRepair(String summary) {
    super(Registry.REPAIR_FAMILY, summary);
  }

  /** Returns whether the vectorized operator fails on a window, or gives wrong values. */
  abstract boolean defeatsVectorizer(PTFOperator window);

  @Override
  public final Optional<PTFOperator> match(Vertex vertex) {
    return WindowOperators.vectorized(vertex).filter(this::defeatsVectorizer);
  }

  @Override
  public final void apply(PTFOperator window, Vertex vertex) {
    vertex.runInRowMode();
  }
}
