package io.propolis.rules.predicate;

import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.LateralViews;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** The lateral view of a few constants, as for several periods at once. It is a disjunction. */
final class WrittenArray {
  private static final int MAX_ELEMENTS = 16;

  private WrittenArray() {}

  static boolean isExplodedBy(RelNode rel) {
    if (!LateralViews.isOne(rel)) {
      return false;
    }
    RexNode function = LateralViews.functionOf((TableFunctionScan) rel);
    if (!Expressions.isCall(function, "explode")
        || !Plans.operands(function).get(0).isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR)) {
      return false;
    }
    List<RexNode> elements = elementsOf(rel);
    RelDataType type = Subplans.typeOf(rel, Subplans.width(rel) - 1);
    Calls calls = new Calls(rel);
    return !elements.isEmpty()
        && elements.size() <= MAX_ELEMENTS
        && elements.stream().allMatch(it -> it instanceof RexLiteral && calls.hasType(it, type));
  }

  private static List<RexNode> elementsOf(RelNode view) {
    return Plans.operands(Plans.operands(LateralViews.functionOf((TableFunctionScan) view)).get(0));
  }

  /** Returns what an input row must pass for one of its rows in the view to pass a condition. */
  static RexNode below(RelNode view, RexNode condition) {
    // Hive cannot fold a comparison of a constant with a parameter.
    if (Expressions.contains(condition, RexDynamicParam.class::isInstance)) {
      return view.getCluster().getRexBuilder().makeLiteral(true);
    }
    // The function comes first, and then the input's columns.
    List<RexNode> operands = Plans.operands(((TableFunctionScan) view).getCall());
    List<RexNode> cases = new ArrayList<>();
    for (RexNode element : elementsOf(view)) {
      cases.add(
          Expressions.substitute(
              condition,
              it ->
                  it.getIndex() + 1 < operands.size() ? operands.get(it.getIndex() + 1) : element));
    }
    RexNode any = new Calls(view).or(cases);
    return Implication.of(view, any, Expressions.columns(any));
  }
}
