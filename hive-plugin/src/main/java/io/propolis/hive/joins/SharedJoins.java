package io.propolis.hive.joins;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.SharedPlans;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.Installer;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.optimizer.FieldNode;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that Hive computes a {@linkplain SharedPlans marked join} once. Hive makes operators
 * for each reader, prunes their columns for that reader alone, and then merges only what is still
 * equal. It may also refuse, for the memory of a vertex or because one copy has a Bloom filter.
 * Each reader would then compute what all of them need, so the statement is planned again.
 */
public final class SharedJoins implements Patch {
  @Override
  public List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql(
            "optimizer.ColumnPrunerProcCtx",
            named("genColLists").and(takesArguments(1)),
            Pruning.class),
        JoinPoint.ql("optimizer.SharedWorkOptimizer", "transform", Merging.class));
  }

  /** Returns whether a rewrite of the statement may count on Hive's shared work. */
  public static boolean arePossible(Statement statement) {
    return Installer.installed().containsKey(SharedJoins.class)
        && statement.mayShareJoins()
        && statement.conf().getBoolean("hive.optimize.shared.work", true)
        && statement.conf().get("hive.execution.engine", "").equalsIgnoreCase("tez");
  }

  /** The marked joins of the operators that Hive is optimizing. */
  private static final class Copies {
    /** For each mark, the scans of each copy. They last, while a join may become a map join. */
    final Map<String, Set<Set<Operator<?>>>> scans = new HashMap<>();

    /** For each mark, the last join of each copy. */
    final List<Set<Operator<?>>> joins = new ArrayList<>();
  }

  private static Optional<Copies> current() {
    return Statement.current()
        .filter(it -> it.isRewritten() && it.mayShareJoins())
        .map(it -> it.state(Copies.class, unused -> new Copies()));
  }

  /** Returns the columns that an operator is to keep: at a mark, all. */
  public static @Nullable List<FieldNode> keep(
      Operator<?> operator, @Nullable List<FieldNode> read) {
    Copies copies = operator instanceof SelectOperator ? current().orElse(null) : null;
    if (copies == null) {
      return read;
    }
    List<ColumnInfo> columns = operator.getSchema().getSignature();
    Optional<String> mark =
        columns.stream().findFirst().flatMap(it -> SharedPlans.markOf(it.getAlias()));
    if (!mark.isPresent()) {
      return read;
    }
    Set<Operator<?>> scans = new HashSet<>(OperatorGraph.upstream(operator, it -> true));
    scans.removeIf(it -> !(it instanceof TableScanOperator));
    copies.scans.computeIfAbsent(mark.get(), it -> new HashSet<>()).add(scans);
    return columns.stream()
        .map(it -> new FieldNode(it.getInternalName()))
        .collect(Collectors.toList());
  }

  /** Hive has chosen how to join, and is about to merge. */
  public static void beforeMerging() {
    current()
        .ifPresent(
            copies -> {
              for (Set<Set<Operator<?>>> mark : copies.scans.values()) {
                copies.joins.add(
                    mark.stream().flatMap(SharedJoins::meeting).collect(Collectors.toSet()));
              }
              copies.scans.clear();
            });
  }

  /** Finds the first operator that the rows of all the scans reach. */
  private static Stream<Operator<?>> meeting(Set<Operator<?>> scans) {
    Set<Operator<?>> common = new HashSet<>(OperatorGraph.downstream(scans));
    scans.forEach(scan -> common.retainAll(new HashSet<>(OperatorGraph.downstream(scan))));
    return common.stream().filter(it -> Collections.disjoint(common, it.getParentOperators()));
  }

  /** Ends the compilation if a marked join is still there twice. */
  public static void afterMerging(ParseContext plan) {
    List<Set<Operator<?>>> marks = current().map(it -> it.joins).orElseGet(ArrayList::new);
    for (Set<Operator<?>> joins : marks) {
      joins.retainAll(new HashSet<>(OperatorGraph.downstream(plan.getTopOps().values())));
      if (joins.size() > 1) {
        throw Statement.withdrawalOfSharedJoins();
      }
    }
    marks.clear();
  }

  static final class Pruning {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Operator<?> operator,
        @Advice.Return(readOnly = false) @Nullable List<FieldNode> columns) {
      columns = keep(operator, columns);
    }
  }

  static final class Merging {
    @Advice.OnMethodEnter
    static void enter() {
      beforeMerging();
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Argument(0) ParseContext plan) {
      afterMerging(plan);
    }
  }
}
