package io.propolis.hive;

import io.propolis.api.Plans;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveRelFactories;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveRelFieldTrimmer;
import org.apache.hadoop.hive.ql.parse.ColumnAccessInfo;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the columns that rules remove from a plan in what Hive asks its authorizer for.
 *
 * <p>Hive notes the tables of a statement, and the columns of its outer query, before any rule
 * runs. But it learns the columns of a subquery only from the scans of the final plan.
 */
final class RemovedColumns {
  private final boolean authorizes;

  /** What the plan read before the first pass that changed it. */
  private @Nullable Map<String, List<String>> original;

  private final ColumnAccessInfo removed = new ColumnAccessInfo();

  RemovedColumns(HiveConf conf) {
    authorizes = conf.getBoolean("hive.security.authorization.enabled", false);
  }

  /** Takes note of a plan that a pass is replacing. */
  void replacing(RelNode plan) {
    if (authorizes && original == null) {
      original = readBy(plan);
    }
  }

  void finished(RelNode plan) {
    if (original != null) {
      Map<String, List<String>> left = readBy(plan);
      original.forEach(
          (table, columns) ->
              columns.stream()
                  .filter(it -> !left.getOrDefault(table, Collections.emptyList()).contains(it))
                  .forEach(column -> removed.add(table, column)));
    }
  }

  void addTo(ColumnAccessInfo access) {
    removed
        .getTableToColumnAccessMap()
        .forEach((table, columns) -> columns.forEach(column -> access.add(table, column)));
  }

  /** Lists the columns that a plan needs of each table, other than through a view. */
  private static Map<String, List<String>> readBy(RelNode plan) {
    ColumnAccessInfo access = new ColumnAccessInfo();
    collect(Plans.detach(plan), access);
    return access.getTableToColumnAccessMap();
  }

  /** Hive's trimmer tells the columns that it keeps, but does not look into subqueries. */
  private static void collect(RelNode plan, ColumnAccessInfo access) {
    RelBuilder builder = HiveRelFactories.HIVE_BUILDER.create(plan.getCluster(), null);
    HiveRelFieldTrimmer.get().trim(builder, plan, access, Collections.emptyMap());
    RexShuttle subqueries =
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery subquery) {
            builder.push(subquery.rel);
            if (subquery.isA(SqlKind.EXISTS)) {
              builder.project(plan.getCluster().getRexBuilder().makeLiteral(true));
            }
            collect(builder.build(), access);
            return super.visitSubQuery(subquery);
          }
        };
    Plans.nodes(plan).forEach(rel -> subqueries.apply(Plans.expressions(rel)));
  }
}
