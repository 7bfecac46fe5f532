package io.propolis.rules.repair.filter;

import static net.bytebuddy.matcher.ElementMatchers.named;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSimplify;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;

/**
 * Drops the padding of a CHAR constant that is cast to a STRING or VARCHAR, as Hive does with a
 * column. Calcite folds such a cast by giving the padded text another type. A filter such as {@code
 * c = 'ab'} is enough to make the column a constant, and many casts are implicit.
 */
public final class RepairCharToString extends WovenRepair {
  public RepairCharToString() {
    super(
        "Drops the padding of a CHAR constant that becomes a string",
        new JoinPoint(RexSimplify.class.getName(), named("simplifyCast"), Folded.class));
  }

  /** Takes a cast, and what Calcite has made of it. A cast that cuts is left to Hive's function. */
  public static RexNode withoutPadding(RexCall cast, RexNode folded, RexBuilder rexBuilder) {
    RelDataType from = cast.getOperands().get(0).getType();
    if (from.getSqlTypeName() != SqlTypeName.CHAR
        || cast.getType().getSqlTypeName() != SqlTypeName.VARCHAR
        || cast.getType().getPrecision() < from.getPrecision()) {
      return folded;
    }
    RexNode constant = RexUtil.removeCast(folded);
    Object value = constant instanceof RexLiteral ? ((RexLiteral) constant).getValue() : null;
    return value instanceof NlsString
            && ((NlsString) value).getValue().endsWith(" ")
            && acts(RepairCharToString.class)
        ? rexBuilder.makeLiteral(((NlsString) value).rtrim(), folded.getType(), true)
        : folded;
  }

  static final class Folded {
    @Advice.OnMethodExit
    @SuppressWarnings("UnusedVariable") // The advice assigns the method's result.
    static void exit(
        @Advice.Argument(0) RexCall cast,
        @Advice.FieldValue("rexBuilder") RexBuilder rexBuilder,
        @Advice.Return(readOnly = false) RexNode folded) {
      folded = withoutPadding(cast, folded, rexBuilder);
    }
  }
}
