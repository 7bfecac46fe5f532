package io.propolis.api.plan;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Finds the parts of nested columns that expressions name. A <em>field</em> is that of a struct, or
 * the entry of a map for a constant key, at any depth of one column: {@code s.a}, {@code m['k'].b}.
 * It never fails, and is NULL if its column is.
 */
public final class NestedFields {
  private NestedFields() {}

  /** Returns whether an expression is a field. */
  public static boolean isField(RexNode expression) {
    return isStep(expression) && isColumnOrField(Plans.operands(expression).get(0));
  }

  /** Returns whether an expression is a bare column or a field. */
  public static boolean isColumnOrField(RexNode expression) {
    return expression instanceof RexInputRef || isField(expression);
  }

  private static boolean isStep(RexNode expression) {
    List<RexNode> operands = Plans.operands(expression);
    return expression instanceof RexFieldAccess
        || (Expressions.isCall(expression, "index")
            && SqlTypeUtil.isMap(operands.get(0).getType())
            && operands.get(1) instanceof RexLiteral);
  }

  /** Returns the column that a field is part of, or a column itself. */
  public static RexInputRef columnOf(RexNode field) {
    return field instanceof RexInputRef
        ? (RexInputRef) field
        : columnOf(Plans.operands(field).get(0));
  }

  /** Lists the fields that some expressions read, and the columns that they read whole. */
  public static List<RexNode> readBy(List<RexNode> expressions) {
    List<RexNode> read = new ArrayList<>();
    for (RexNode expression : expressions) {
      replace(
          expression,
          it -> {
            if (!read.contains(it)) {
              read.add(it);
            }
            return it;
          });
    }
    return read;
  }

  /** Replaces each of those. */
  public static RexNode replace(RexNode expression, UnaryOperator<RexNode> replacement) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef column) {
            Plans.countStep();
            return replacement.apply(column);
          }

          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            return isField(access) ? replacement.apply(access) : super.visitFieldAccess(access);
          }

          @Override
          public RexNode visitCall(RexCall call) {
            return isField(call) ? replacement.apply(call) : super.visitCall(call);
          }
        });
  }
}
