package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The last resort for a subquery that fits no {@link Strategy}, and that Hive cannot decorrelate
 * either: each EXISTS over an aggregate that makes it so is TRUE, as on stock Hive.
 */
final class AssumedExists extends RexShuttle {
  private static final Logger LOG = LoggerFactory.getLogger(AssumedExists.class);

  private AssumedExists() {}

  /** Returns TRUE, or a subquery that Hive could have written. */
  static RexNode in(Subquery subquery) {
    RexNode assumed = subquery.call.accept(new AssumedExists());
    if (assumed instanceof RexSubQuery
        && OuterValues.areBeyondHiveIn(((RexSubQuery) assumed).rel)) {
      throw new UnsupportedOperationException(
          "a subquery reads an outer value that cannot be computed twice");
    }
    LOG.warn("Propolis cannot decorrelate an EXISTS over an aggregate, so it is taken for TRUE");
    return assumed;
  }

  @Override
  public RexNode visitSubQuery(RexSubQuery call) {
    RelNode plan = Plans.editBottomUp(call.rel, rel -> rel.accept(this));
    return call.isA(SqlKind.EXISTS) && selectsTotal(plan) && OuterValues.areBeyondHiveIn(plan)
        ? new Calls(plan).bool(true)
        : call.clone(plan);
  }

  /** A second projection would be the select list of a subquery in FROM. */
  private static boolean selectsTotal(RelNode plan) {
    List<RelNode> operators = Plans.nodes(plan);
    int top = 0;
    while (top < operators.size() && !(operators.get(top) instanceof Aggregate)) {
      top++;
    }
    return top < operators.size()
        && ((Aggregate) operators.get(top)).getGroupCount() == 0
        && operators.subList(0, top).stream().filter(Project.class::isInstance).count() == 1;
  }
}
