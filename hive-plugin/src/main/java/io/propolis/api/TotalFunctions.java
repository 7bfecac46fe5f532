package io.propolis.api;

import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.FunctionProperty;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The functions of Hive's that no row can make fail. */
final class TotalFunctions {
  /** Operators that give NULL rather than fail, as Hive's casts and arithmetic do. */
  private static final Set<SqlKind> KINDS =
      EnumSet.of(
          SqlKind.AND,
          SqlKind.OR,
          SqlKind.NOT,
          SqlKind.EQUALS,
          SqlKind.NOT_EQUALS,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL,
          SqlKind.IS_NULL,
          SqlKind.IS_NOT_NULL,
          SqlKind.IS_TRUE,
          SqlKind.IS_NOT_TRUE,
          SqlKind.IS_FALSE,
          SqlKind.IS_NOT_FALSE,
          SqlKind.IS_DISTINCT_FROM,
          SqlKind.IS_NOT_DISTINCT_FROM,
          SqlKind.IN,
          SqlKind.BETWEEN,
          SqlKind.CASE,
          SqlKind.COALESCE,
          SqlKind.CAST,
          SqlKind.PLUS,
          SqlKind.MINUS,
          SqlKind.TIMES,
          SqlKind.DIVIDE,
          SqlKind.MOD,
          SqlKind.MINUS_PREFIX,
          SqlKind.PLUS_PREFIX,
          SqlKind.LIKE,
          SqlKind.ROW,
          SqlKind.ARRAY_VALUE_CONSTRUCTOR,
          SqlKind.ITEM,
          SqlKind.EXTRACT,
          SqlKind.FLOOR,
          SqlKind.CEIL);

  private TotalFunctions() {}

  static boolean includes(RexCall call) {
    String name = Expressions.nameOf(call);
    if (KINDS.contains(call.getKind()) || FunctionProperty.NEVER_FAILS.holdsFor(call)) {
      return true;
    }
    switch (name) {
      case "split":
      case "rlike":
      case "regexp":
        return groupsOfPattern(call) >= 0;
      case "regexp_replace":
        // A replacement can name a group that the pattern lacks.
        return groupsOfPattern(call) >= 0
            && constant(call, 2, String.class).filter(it -> it.matches("[^$\\\\]*")).isPresent();
      case "regexp_extract":
        Optional<Integer> group =
            call.getOperands().size() == 2 ? Optional.of(1) : constant(call, 2, Integer.class);
        return group.filter(it -> it >= 0 && it <= groupsOfPattern(call)).isPresent();
      default:
        return false;
    }
  }

  /** Counts the groups of the second argument; -1 unless it is a valid, constant pattern. */
  private static int groupsOfPattern(RexCall call) {
    try {
      return constant(call, 1, String.class)
          .map(pattern -> Pattern.compile(pattern).matcher("").groupCount())
          .orElse(-1);
    } catch (PatternSyntaxException invalid) {
      return -1;
    }
  }

  private static <T> Optional<T> constant(RexCall call, int position, Class<T> type) {
    RexNode operand = call.getOperands().get(position);
    boolean fits =
        type == String.class
            ? SqlTypeUtil.isCharacter(operand.getType())
            : SqlTypeUtil.isIntType(operand.getType());
    return operand instanceof RexLiteral && fits
        ? Optional.ofNullable(((RexLiteral) operand).getValueAs(type))
        : Optional.empty();
  }
}
