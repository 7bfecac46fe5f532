package io.propolis.rules.aggregate;

import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Projections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A plan that stands in for another, and where that one's columns went. */
final class Remapped {
  final RelNode plan;

  /** For each column of {@link #plan}, the old column that it holds, or {@link #NEW}. */
  final List<Integer> origins;

  /** The origin of a column that the old plan did not have. */
  static final int NEW = -1;

  Remapped(RelNode plan, List<Integer> origins) {
    this.plan = plan;
    this.origins = origins;
  }

  /** Projects some columns of a plan. The projection also gives a bare scan an alias of its own. */
  static Remapped select(RelNode input, ImmutableBitSet columns) {
    List<RexNode> values = new ArrayList<>();
    columns.forEach(column -> values.add(RexInputRef.of(column, input.getRowType())));
    return project(input, values, columns.asList());
  }

  /** Projects values that stand for old columns, or a constant if there are none. */
  static Remapped project(RelNode input, List<RexNode> values, List<Integer> origins) {
    return values.isEmpty()
        ? project(
            input,
            Collections.singletonList(new Calls(input).bool(true)),
            Collections.singletonList(NEW))
        : new Remapped(Projections.of(input, values), origins);
  }

  /** Turns an expression on the old columns into one on the new. */
  RexNode apply(RexNode expression) {
    return Expressions.substitute(expression, old -> column(old.getIndex()));
  }

  /** Returns a reference to what was an old column. */
  RexNode column(int old) {
    return RexInputRef.of(origins.indexOf(old), plan.getRowType());
  }
}
