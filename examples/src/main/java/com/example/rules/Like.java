package com.example.rules;

import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Filters;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** A filter's conjunct of the form {@code column LIKE 'pattern'}. */
record Like(Filter filter, RexNode conjunct, RexInputRef column, String pattern) {
  static Optional<Like> of(Filter filter, RexNode conjunct) {
    if (conjunct instanceof RexCall call
        && call.getOperator().getName().equalsIgnoreCase("like")
        && call.getOperands().size() == 2
        && call.getOperands().get(0) instanceof RexInputRef column
        && call.getOperands().get(1) instanceof RexLiteral pattern
        && !pattern.isNull()) {
      return Optional.of(new Like(filter, conjunct, column, RexLiteral.stringValue(pattern)));
    }
    return Optional.empty();
  }

  /** Hive's STRING is Calcite's VARCHAR of the greatest length. */
  boolean isOnString() {
    return column.getType().getPrecision() == Integer.MAX_VALUE;
  }

  RexNode literal(String text) {
    return new Calls(filter).string(text);
  }

  RelNode replaceWith(RexNode condition) {
    List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
    conjuncts.set(conjuncts.indexOf(conjunct), condition);
    return Filters.of(filter.getInput(), conjuncts);
  }
}
