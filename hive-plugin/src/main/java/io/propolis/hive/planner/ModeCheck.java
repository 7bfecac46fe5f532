package io.propolis.hive.planner;

import static io.propolis.hive.modes.Implementation.ROW_MODE;
import static io.propolis.hive.modes.Implementation.VECTORIZED;

import io.propolis.api.Verdict;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.Vectorizable;
import io.propolis.estimate.metastore.PartitionSet;
import io.propolis.hive.modes.Computation;
import io.propolis.hive.modes.Computation.Adaptable;
import io.propolis.hive.modes.Computation.ParquetColumn;
import io.propolis.hive.modes.Computation.PushedFilter;
import io.propolis.hive.modes.Computations;
import io.propolis.hive.modes.Meanings;
import io.propolis.hive.statement.AdaptedCalls;
import io.propolis.hive.statement.Statement;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FetchTask;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of a changed plan, whichever rule changed it, where Hive's implementations
 * disagree. Any rewrite can move an expression between row mode and vectorized code, or have Hive
 * choose another reader or join. Whatever is not known to agree must then have the meaning that
 * stock Hive's plan gives it, or the right one. The first of these that reaches that is done:
 *
 * <ol>
 *   <li>A call goes through {@code VectorUDFAdaptor}, or a filter is kept out of the reader.
 *   <li>The vertex runs in row mode.
 *   <li>The rewrites are withdrawn.
 * </ol>
 */
final class ModeCheck {
  private final Statement statement;
  private final Meanings meanings;
  private @Nullable ParseContext operators;

  ModeCheck(Statement statement) {
    this.statement = statement;
    meanings = new Meanings(statement::stockComputations);
  }

  /** Takes the operators that Hive is about to turn into tasks. */
  void follow(ParseContext context) {
    operators = context;
  }

  /** Tests that a rule may put a vertex in row mode. */
  Verdict admitsRowMode(BaseWork vertex) {
    return Computations.of(vertex, ROW_MODE).all().stream()
        .filter(it -> !(it instanceof PushedFilter) && !isKept(it))
        .findFirst()
        .map(it -> Verdict.no(it + " could give another result in row mode"))
        .orElse(Verdict.yes());
  }

  /** Chooses the calls of a vertex for the adaptor. Returns false if only row mode will do. */
  boolean admitsVectorizing(BaseWork vertex) {
    if (OperatorGraph.of(vertex).stream().anyMatch(Vectorizable::rulesOut)) {
      return true;
    }
    for (Computation computation : Computations.of(vertex, VECTORIZED).all()) {
      if (computation instanceof PushedFilter
          || isKept(computation)
          || !meanings.isKeptInRowMode(computation)) {
        continue;
      }
      statement.note(computation + " runs in row mode, since vectorized code could change rows");
      if (!(computation instanceof Adaptable)) {
        return false;
      }
      AdaptedCalls.add(((Adaptable) computation).function);
    }
    return true;
  }

  /** Checks the finished tasks, whose modes are settled. A repair is never withdrawn. */
  void finish(List<Task<?>> tasks, @Nullable FetchTask fetch) {
    Computations plan = Computations.of(tasks, fetch);
    for (Computation computation : plan.all()) {
      if (computation instanceof PushedFilter) {
        if (!isRepaired(computation) && !meanings.isAsOnStockHive(computation)) {
          ((PushedFilter) computation).remove();
        }
      } else if (statement.isRewritten() && !isAdapted(computation) && !isKept(computation)) {
        throw statement.withdrawal(
            computation + " could give another result " + computation.implementation);
      }
    }
    if (statement.isRewritten() && meanings.repeatsSequence(plan)) {
      throw statement.withdrawal(
          "a seeded or stateful function would start anew in each branch of a union");
    }
  }

  private static boolean isAdapted(Computation computation) {
    return computation instanceof Adaptable && AdaptedCalls.has(((Adaptable) computation).function);
  }

  private boolean isKept(Computation computation) {
    return (computation instanceof ParquetColumn && !isRetyped((ParquetColumn) computation))
        || isRepaired(computation)
        || meanings.isKept(computation);
  }

  private boolean isRepaired(Computation computation) {
    return computation.isRepaired() && statement.repairsValues();
  }

  private boolean isRetyped(ParquetColumn column) {
    return column.implementation == ROW_MODE
        && operators != null
        && Planning.samplerOf(statement)
            .isRetyped(PartitionSet.readBy(column.scan, operators), column.column);
  }
}
