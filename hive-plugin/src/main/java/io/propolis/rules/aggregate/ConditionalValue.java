package io.propolis.rules.aggregate;

import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** An expression as a value that some rows show, while the others show NULL. */
final class ConditionalValue {
  final RexNode value;

  /** An INT that is not NULL in the rows that show the value. A literal if all do. */
  final RexNode flag;

  private ConditionalValue(RexNode value, RexNode flag) {
    this.value = value;
    this.flag = flag;
  }

  /** Returns an expression as a value that every row shows. */
  static ConditionalValue always(RexNode expression, Calls calls) {
    return new ConditionalValue(expression, calls.literal(1));
  }

  /**
   * Takes apart a CASE whose results are one value and NULL. The flag is the same CASE with other
   * results, so each condition is tested on the rows on which it was.
   */
  static ConditionalValue of(RexNode expression, Calls calls) {
    if (expression.isA(SqlKind.CAST)
        && calls.hasType(Plans.operands(expression).get(0), expression.getType())) {
      return of(Plans.operands(expression).get(0), calls);
    }
    if (!expression.isA(SqlKind.CASE)) {
      return always(expression, calls);
    }
    RexNode none = calls.nullOf(calls.type(SqlTypeName.INTEGER));
    List<RexNode> operands = new ArrayList<>(Plans.operands(expression));
    List<RexNode> values = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      if (i % 2 == 1 || i == operands.size() - 1) {
        if (RexUtil.isNullLiteral(operands.get(i), true)) {
          operands.set(i, none);
        } else {
          ConditionalValue result = of(operands.get(i), calls);
          Terms.register(values, result.value);
          operands.set(i, result.flag);
        }
      }
    }
    return values.size() == 1
            && calls.hasType(values.get(0), expression.getType())
            && Expressions.isMovable(values.get(0))
            && !Expressions.columns(values.get(0)).isEmpty()
        ? new ConditionalValue(
            values.get(0), ((RexCall) expression).clone(none.getType(), operands))
        : always(expression, calls);
  }

  boolean isConditional() {
    return !(flag instanceof RexLiteral);
  }

  /**
   * Restates a joined column as the column of the preserved side that it equals where it matched.
   */
  ConditionalValue onPreservedSide(RelNode plan, Calls calls) {
    if (!(value instanceof RexInputRef)) {
      return this;
    }
    RexNode twin = RexInputRef.of(twin(plan, ((RexInputRef) value).getIndex()), plan.getRowType());
    return twin.equals(value)
        ? this
        : new ConditionalValue(twin, calls.onlyIf(calls.isNotNull(value), flag));
  }

  /** Returns a column that has another's value wherever that is not NULL; at worst the same. */
  private static int twin(RelNode plan, int column) {
    RelNode rel = Plans.unwrap(plan);
    if (rel instanceof Filter) {
      return twin(rel.getInput(0), column);
    }
    if (!(rel instanceof Join) || !((Join) rel).getJoinType().projectsRight()) {
      return column;
    }
    Join join = (Join) rel;
    int width = Subplans.width(join.getLeft());
    int side = column < width ? 0 : 1;
    int preserved = join.getJoinType() == JoinRelType.RIGHT ? 1 : 0;
    if (side != preserved && join.getJoinType() != JoinRelType.FULL) {
      OptionalInt other = new JoinKeys(join).equalColumn(side, column - side * width);
      if (other.isPresent()) {
        return twin(join, other.getAsInt() + preserved * width);
      }
    }
    return side * width + twin(join.getInput(side), column - side * width);
  }
}
