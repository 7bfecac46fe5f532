package io.propolis.hive.planner;

import io.propolis.engine.settings.Settings;
import io.propolis.hive.install.JoinPoint;
import io.propolis.hive.install.Patch;
import io.propolis.hive.statement.Statement;
import io.propolis.hive.stats.PlannedJoins;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.parse.GenTezUtils;
import org.apache.hadoop.hive.ql.parse.OptimizeTezProcContext;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;

/**
 * Has Hive filter a scan by a Bloom filter of the keys on a join's other side, before the rows are
 * shuffled or grouped. The operators are Hive's own. By itself it keeps them only for managed
 * tables of a hundred million rows, and where its own estimates see a gain.
 *
 * <p>A Bloom filter drops no row that has a partner, whatever its size, so a false estimate costs
 * only time.
 */
// Assigning to a parameter is how advice replaces a result.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
public final class ReduceByBloomFilter implements Patch {
  @Override
  public List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql(
            "optimizer.DynamicPartitionPruningOptimization",
            "disableSemiJoinOptDueToExternalTable",
            Offer.class),
        JoinPoint.ql("parse.TezCompiler", "removeSemiJoinIfNoStats", Removal.class));
  }

  /**
   * Hive could filter a scan by a key. Returns whether it is to, whatever it would decide itself.
   */
  public static boolean chooses(TableScanOperator scan, GenTezUtils.DynamicListContext offer) {
    Optional<Statement> statement =
        Statement.current().filter(it -> it.mayRewrite(ReduceByBloomFilter.class));
    if (!statement.isPresent()) {
      return false;
    }
    PlannedJoins joins = statement.get().plannedJoins();
    String name = PlannedJoins.nameOf(scan);
    String column = ExprNodeDescUtils.extractColName(offer.parent);
    List<PlannedJoins.Input> sources = joins.of(offer.generator);
    boolean pays =
        !sources.isEmpty()
            && sources.stream()
                .allMatch(
                    source ->
                        KeyTransfer.from(source).stream()
                            .anyMatch(it -> it.scan.equals(name) && it.column.equals(column)));
    if (!pays) {
      return false;
    }
    if (statement.get().settings().mode() == Settings.Mode.SHADOW) {
      return statement.get().rewrite(ReduceByBloomFilter.class);
    }
    joins
        .filteredScans
        .computeIfAbsent(scan, it -> new HashSet<>())
        .add(offer.generator.getOperatorId() + "_");
    return true;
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
                  statement
                      .plannedJoins()
                      .filteredScans
                      .getOrDefault(filter.getTsOp(), Collections.emptySet());
              boolean chosen =
                  !sources.isEmpty()
                      && Objects.requireNonNull(plan.getRsToRuntimeValuesInfoMap().get(branch))
                          .getDynamicValueIDs()
                          .stream()
                          .anyMatch(value -> sources.stream().anyMatch(value::startsWith));
              if (chosen && statement.rewrite(ReduceByBloomFilter.class)) {
                filter.setShouldRemove(false);
              }
            });
  }

  static final class Offer {
    @Advice.OnMethodExit(suppress = RuntimeException.class)
    static void exit(
        @Advice.Argument(1) TableScanOperator scan,
        @Advice.Argument(2) GenTezUtils.DynamicListContext offer,
        @Advice.Return(readOnly = false) boolean declined) {
      declined = !chooses(scan, offer) && declined;
    }
  }

  static final class Removal {
    @Advice.OnMethodEnter(suppress = RuntimeException.class)
    static void enter(@Advice.Argument(0) OptimizeTezProcContext context) {
      keep(context.parseContext);
    }
  }
}
