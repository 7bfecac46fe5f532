package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;

/**
 * Compiles {@code SELECT *, (SELECT count(*) ... GROUP BY 'all') FROM view}.
 *
 * <p>Hive's decorrelator adds the keys of a correlation to the columns, and counts on a projection
 * above to drop them. There is none if the select list has just the input's columns and then the
 * subquery, and the subquery is known to have one row: Hive takes that list for needless. The
 * repair puts it back where no other operator would drop the keys.
 */
public final class RepairSubqueryBesideStar extends WovenRepair {
  public RepairSubqueryBesideStar() {
    super(
        "Compiles a correlated subquery of one row that follows all columns in a select list",
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveRelDecorrelator", "decorrelateQuery", Starting.class));
  }

  /** Returns the plan that Hive is to decorrelate. */
  public static RelNode reviewed(RelNode plan) {
    return projected(Plans.editBottomUp(plan, RepairSubqueryBesideStar::withProjectedInputs));
  }

  private static RelNode withProjectedInputs(RelNode operator) {
    return operator instanceof SetOp || operator instanceof TableFunctionScan
        ? overProjected(operator)
        : operator;
  }

  private static RelNode projected(RelNode rel) {
    if (rel instanceof Sort || rel instanceof Exchange) {
      return overProjected(rel);
    }
    return rel instanceof Correlate
            && ((Correlate) rel).getJoinType().projectsRight()
            && acts(RepairSubqueryBesideStar.class)
        ? Projections.identity(rel)
        : rel;
  }

  private static RelNode overProjected(RelNode operator) {
    RelNode result = operator;
    for (int i = 0; i < operator.getInputs().size(); i++) {
      RelNode input = projected(operator.getInput(i));
      result = input.equals(operator.getInput(i)) ? result : Subplans.withInput(result, i, input);
    }
    return result;
  }

  static final class Starting {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) RelNode plan) {
      plan = reviewed(plan);
    }
  }
}
