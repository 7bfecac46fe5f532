package io.propolis.rules.graph;

import io.propolis.hive.joins.PlannedJoins;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Woven;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.optimizer.ConvertJoinMapJoin;
import org.apache.hadoop.hive.ql.parse.GenTezUtils;
import org.apache.hadoop.hive.ql.parse.OptimizeTezProcContext;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.jspecify.annotations.Nullable;

/**
 * Has Hive filter a scan by a Bloom filter of the keys on a join's other side, before the rows are
 * shuffled or grouped. The operators are Hive's own. By itself it keeps them only for managed
 * tables of a hundred million rows, and where its own estimates see a gain.
 *
 * <p>A Bloom filter drops no row that has a partner, whatever its size, so a false estimate costs
 * only time.
 */
public final class ReduceByBloomFilter extends Woven {
  /** What has been chosen in one compilation. */
  private static final class Choices {
    /** For a scan, the ids of the operators by whose keys it is to be filtered. */
    final Map<TableScanOperator, Set<String>> filteredScans = new HashMap<>();

    /** For each input, the scans that are worth filtering by its keys, each with that column. */
    final Map<PlannedJoins.Input, Map<String, String>> transfers = new HashMap<>();

    static Choices in(Statement statement) {
      return statement.state(Choices.class, it -> new Choices());
    }
  }

  public ReduceByBloomFilter() {
    super(
        GraphPasses.FAMILY,
        "in Tez's compiler",
        "Filters a scan by the keys of a join's other side, before it is shuffled or grouped",
        JoinPoint.ql(
            "optimizer.DynamicPartitionPruningOptimization",
            "disableSemiJoinOptDueToExternalTable",
            Offer.class),
        JoinPoint.ql("optimizer.ConvertJoinMapJoin", "getMapJoinConversion", Broadcast.class),
        JoinPoint.ql("parse.TezCompiler", "removeSemiJoinIfNoStats", Removal.class));
  }

  /**
   * Hive could filter a scan by a key. Returns whether it is to, whatever it would decide itself.
   */
  public static boolean chooses(TableScanOperator scan, GenTezUtils.DynamicListContext offer) {
    Optional<Statement> statement = Statement.current();
    if (!statement.isPresent()) {
      return false;
    }
    PlannedJoins joins = PlannedJoins.in(statement.get());
    Choices choices = Choices.in(statement.get());
    String name = PlannedJoins.nameOf(scan);
    String column = ExprNodeDescUtils.extractColName(offer.parent);
    List<PlannedJoins.Input> sources = joins.of(offer.generator);
    boolean pays =
        column != null
            && !sources.isEmpty()
            && sources.stream()
                .allMatch(
                    it ->
                        column.equals(
                            choices.transfers.computeIfAbsent(it, KeyTransfer::from).get(name)));
    if (!pays || !acts(ReduceByBloomFilter.class)) {
      return false;
    }
    choices
        .filteredScans
        .computeIfAbsent(scan, it -> new HashSet<>())
        .add(prefixOf(offer.generator));
    return true;
  }

  private static String prefixOf(Operator<?> source) {
    return source.getOperatorId() + "_";
  }

  /**
   * Hive has found an input to broadcast. Returns whether a chosen filter is worth more: the task
   * that gives its keys cannot also wait for a hash table of the rows that pass.
   */
  public static boolean needsShuffle(JoinOperator join) {
    return Statement.current()
        .filter(
            statement ->
                join.getParentOperators().stream().anyMatch(it -> filtersLarger(it, statement)))
        .isPresent();
  }

  private static boolean filtersLarger(Operator<?> input, Statement statement) {
    return Choices.in(statement).filteredScans.values().stream()
            .anyMatch(it -> it.contains(prefixOf(input)))
        && PlannedJoins.in(statement).of(input).stream()
            .allMatch(it -> KeyTransfer.isOutweighed(it.join, it.side, it.statistics));
  }

  /**
   * Hive has dropped the filters that a map join makes needless, and is about to drop those that it
   * sees no gain in.
   */
  public static void keep(ParseContext plan) {
    Statement statement = Statement.current().orElse(null);
    if (statement == null) {
      return;
    }
    plan.getRsToSemiJoinBranchInfo()
        .forEach(
            (branch, filter) -> {
              // Operators come and go, but a filter's values stay named after the one that it came
              // from.
              Set<String> sources =
                  Choices.in(statement)
                      .filteredScans
                      .getOrDefault(filter.getTsOp(), Collections.emptySet());
              boolean chosen =
                  !sources.isEmpty()
                      && Objects.requireNonNull(plan.getRsToRuntimeValuesInfoMap().get(branch))
                          .getDynamicValueIDs()
                          .stream()
                          .anyMatch(value -> sources.stream().anyMatch(value::startsWith));
              if (chosen) {
                filter.setShouldRemove(false);
              }
            });
  }

  static final class Offer {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) TableScanOperator scan,
        @Advice.Argument(2) GenTezUtils.DynamicListContext offer,
        @Advice.Return(readOnly = false) boolean declined) {
      declined = !chooses(scan, offer) && declined;
    }
  }

  static final class Broadcast {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) JoinOperator join,
        @Advice.Argument(5) boolean isBroadcast,
        @Advice.Return(readOnly = false) ConvertJoinMapJoin.@Nullable MapJoinConversion found) {
      if (found != null && isBroadcast && needsShuffle(join)) {
        found = null;
      }
    }
  }

  static final class Removal {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) OptimizeTezProcContext context) {
      keep(context.parseContext);
    }
  }
}
