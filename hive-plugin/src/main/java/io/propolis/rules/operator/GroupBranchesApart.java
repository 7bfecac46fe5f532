package io.propolis.rules.operator;

import io.propolis.api.Registry;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.OwnOperator;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Woven;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.asm.Advice;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.QB;
import org.apache.hadoop.hive.ql.parse.QBParseInfo;

/**
 * Gives each branch of a multi-insert a GROUP BY of its own, which {@link AggregateInBuckets} can
 * then run. Hive sends the branches that have the same keys through one shuffle, without partial
 * aggregation, and groups them all in a reducer that it cannot vectorize. One such shuffle costs
 * more than many of ours.
 *
 * <p>The plan is the one of {@code hive.multigroupby.singlereducer=false}.
 */
public final class GroupBranchesApart extends Woven {
  /** What a row is taken to have, in a table that does not count them. */
  private static final double ROW_BYTES = 100;

  public GroupBranchesApart() {
    super(
        Registry.OPERATOR_FAMILY,
        "in the analyzer",
        "Lets the branches of a multi-insert that group by the same keys use our grouping",
        JoinPoint.ql("parse.SemanticAnalyzer", "getCommonGroupByDestGroups", Branches.class));
  }

  /** Takes the sets of branches that are to share a shuffle, and returns those that still do. */
  public static List<List<String>> apart(
      List<List<String>> sets, QBParseInfo clauses, Map<String, Operator<?>> inputs) {
    List<List<String>> result = new ArrayList<>();
    for (List<String> branches : sets) {
      if (branches.size() > 1
          && branches.stream().allMatch(branch -> groupsPlainly(branch, clauses))
          && pays(Objects.requireNonNull(inputs.get(branches.get(0))))
          && acts(GroupBranchesApart.class)) {
        branches.forEach(branch -> result.add(Collections.singletonList(branch)));
      } else {
        result.add(branches);
      }
    }
    return result;
  }

  /** Hive refuses grouping sets in a shared shuffle, and no statement may depend on a rewrite. */
  private static boolean groupsPlainly(String branch, QBParseInfo clauses) {
    return (clauses.getGroupByForClause(branch) != null
            || !clauses.getAggregationExprsForClause(branch).isEmpty())
        && !clauses.getDestRollups().contains(branch)
        && !clauses.getDestCubes().contains(branch)
        && !clauses.getDestGroupingSets().contains(branch);
  }

  private static boolean pays(Operator<?> input) {
    return Statement.current()
        .filter(it -> it.gate().ownOperators(it.conf()).contains(OwnOperator.GROUPING))
        .filter(
            it ->
                it.settings().isForced()
                    || OperatorGraph.upstream(input, any -> true).stream()
                        .filter(TableScanOperator.class::isInstance)
                        .anyMatch(
                            scan ->
                                isLarge(((TableScanOperator) scan).getConf().getTableMetadata())))
        .isPresent();
  }

  /** Hive has yet to prune partitions and to size its scans. */
  private static boolean isLarge(Table table) {
    long rows = NumberUtils.toLong(table.getProperty("numRows"));
    long bytes = NumberUtils.toLong(table.getProperty("totalSize"));
    return table.isPartitioned()
        || OwnOperator.isMany(rows > 0 ? (double) rows : (double) bytes / ROW_BYTES);
  }

  static final class Branches {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) QB block,
        @Advice.Argument(1) Map<String, Operator<?>> inputs,
        @Advice.Return(readOnly = false) List<List<String>> sets) {
      sets = apart(sets, block.getParseInfo(), inputs);
    }
  }
}
