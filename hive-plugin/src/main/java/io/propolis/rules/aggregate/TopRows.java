package io.propolis.rules.aggregate;

import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.FunctionProperty;
import io.propolis.api.plan.Subplans;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptRuleOperand;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** A filter that keeps the first rows of each partition of the one window below it. */
final class TopRows {

  final Filter filter;
  final Project project;
  final RexOver ranking;
  final List<RexNode> partitionKeys;
  final List<RexFieldCollation> orderKeys;

  private TopRows(Filter filter, Project project, RexOver ranking) {
    this.filter = filter;
    this.project = project;
    this.ranking = ranking;
    partitionKeys = Windows.partitionKeys(ranking);
    orderKeys = Windows.orderKeys(ranking);
  }

  static RelOptRuleOperand pattern() {
    return Patterns.over(Filter.class, Patterns.any(Project.class, Subplans::isWindow));
  }

  /** Recognises the shape. A second window would need the other rows. */
  static Optional<TopRows> of(RelOptRuleCall call) {
    Filter filter = call.rel(0);
    Project project = call.rel(1);
    List<RexOver> windows = Windows.of(project.getProjects());
    RexOver ranking = windows.get(0);
    boolean found =
        windows.size() == 1
            && FunctionProperty.RANKING.holdsFor(ranking)
            && RelOptUtil.conjunctions(filter.getCondition()).stream()
                .anyMatch(
                    conjunct -> keepsFirst(Terms.inline(conjunct, project.getProjects()), ranking));
    return found ? Optional.of(new TopRows(filter, project, ranking)) : Optional.empty();
  }

  private static boolean keepsFirst(RexNode conjunct, RexOver ranking) {
    if (!conjunct.isA(SqlKind.COMPARISON) || ((RexCall) conjunct).getOperands().size() != 2) {
      return false;
    }
    List<RexNode> operands = ((RexCall) conjunct).getOperands();
    int position = operands.indexOf(ranking);
    if (position < 0 || !(operands.get(1 - position) instanceof RexLiteral)) {
      return false;
    }
    RexLiteral bound = (RexLiteral) operands.get(1 - position);
    SqlKind kind = position == 0 ? conjunct.getKind() : conjunct.getKind().reverse();
    BigDecimal value =
        SqlTypeUtil.isExactNumeric(bound.getType()) ? bound.getValueAs(BigDecimal.class) : null;
    if (kind == SqlKind.LESS_THAN) {
      return value != null && value.compareTo(BigDecimal.valueOf(2)) <= 0;
    }
    return (kind == SqlKind.EQUALS || kind == SqlKind.LESS_THAN_OR_EQUAL)
        && value != null
        && value.compareTo(BigDecimal.ONE) <= 0;
  }

  /** Returns whether the input looks as {@link FilterTopRowsByExtremum} leaves it. */
  boolean isFilteredByExtremum() {
    RelNode input = Terms.core(project.getInput());
    return input instanceof Join
        && ((Join) input).getJoinType() == JoinRelType.LEFT
        && Plans.input(input, 1) instanceof Aggregate;
  }

  /** Returns the filter over a projection of other values from another input. */
  RelNode over(RelNode input, List<RexNode> values) {
    return Subplans.withInput(filter, 0, Calls.conform(input, values, project.getRowType()));
  }
}
