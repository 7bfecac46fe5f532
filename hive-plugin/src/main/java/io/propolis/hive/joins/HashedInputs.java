package io.propolis.hive.joins;

import io.propolis.api.Estimate;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.estimate.model.TableBounds;
import io.propolis.hive.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.optimizer.MapJoinProcessor;
import org.apache.hadoop.hive.ql.plan.Statistics;

/** Sizes the input of a join that a task is to hold in a hash table. */
public final class HashedInputs {
  /** Whatever Hive's threshold, a table must be this many times smaller than a task's memory. */
  private static final int MARGIN = 16;

  /** If every estimate is wrong, a task's tables must still be this many times smaller. */
  private static final int WORST_CASE_MARGIN = 4;

  private HashedInputs() {}

  /** Returns false if Hive has no sizes, or measured ones from an earlier run. */
  public static boolean areEstimated(JoinOperator join) {
    return join.getParentOperators().stream()
        .map(Operator::getStatistics)
        .allMatch(it -> it != null && !it.isRuntimeStats());
  }

  /** Lists the inputs that the join's type allows to be hashed, in a list that may be changed. */
  public static List<Operator<?>> of(JoinOperator join) {
    List<Operator<?>> inputs = new ArrayList<>(join.getParentOperators());
    Set<Integer> streamable = MapJoinProcessor.getBigTableCandidates(join.getConf().getConds());
    inputs.removeIf(it -> !streamable.contains(1 - join.getParentOperators().indexOf(it)));
    return inputs;
  }

  /** Returns the size up to which a hash table is far below the memory of a task. */
  public static long mostBytes(HiveConf conf) {
    int container = conf.getInt("hive.tez.container.size", -1);
    long megabytes =
        container > 0 ? container : Math.max(1024, conf.getInt("mapreduce.map.memory.mb", 0));
    return (megabytes << 20) / MARGIN;
  }

  /** Returns whether a broadcast of an input is sure to fit beside its task's other tables. */
  public static boolean isBounded(JoinOperator join, Operator<?> input, Statement statement) {
    PlannedJoins joins = PlannedJoins.in(statement);
    double room = worstCaseBytes(statement.conf()) - heldBeside(join, input, joins);
    return isBounded(input, joins, it -> it.statistics.broadcastBytesWithin(it.rel(), room));
  }

  /** Tests each planned input that this may be, and notes the bound. */
  private static boolean isBounded(
      Operator<?> input, PlannedJoins joins, Function<PlannedJoins.Input, OptionalDouble> bound) {
    double most =
        joins.alike(input).stream()
            .mapToDouble(it -> bound.apply(it).orElse(TableBounds.UNBOUNDED))
            .max()
            .orElse(TableBounds.UNBOUNDED);
    if (most < TableBounds.UNBOUNDED) {
      joins.hashedBytes.put(input, most);
    }
    return most < TableBounds.UNBOUNDED;
  }

  /** Returns whether an input would fit a task even if all its rows went to the same one. */
  public static boolean isBoundedAsOnePart(Operator<?> input, Statement statement) {
    double room = worstCaseBytes(statement.conf());
    return isBounded(
        input, PlannedJoins.in(statement), it -> it.statistics.hashedBytesWithin(it.rel(), room));
  }

  private static double worstCaseBytes(HiveConf conf) {
    return (double) mostBytes(conf) * MARGIN / WORST_CASE_MARGIN;
  }

  /** Adds up the bounds of the other tables of the task that streams a join's other inputs. */
  private static double heldBeside(JoinOperator join, Operator<?> input, PlannedJoins joins) {
    return join.getParentOperators().stream()
        .filter(other -> !other.equals(input))
        .flatMap(
            other ->
                OperatorGraph.upstream(other, it -> !(it instanceof ReduceSinkOperator)).stream()
                    .filter(
                        it ->
                            it.getChildOperators().stream()
                                .anyMatch(MapJoinOperator.class::isInstance)))
        .mapToDouble(it -> joins.hashedBytes.getOrDefault(it, 0.0))
        .sum();
  }

  /**
   * Scales Hive's statistics of an input to the top of its estimate's range. Gives nothing without
   * an estimate, or where rewrites keep out.
   */
  public static Optional<Statistics> atMost(Operator<?> input, PlannedJoins joins) {
    return joins.of(input).stream()
        .map(
            it ->
                Joins.isCrossProduct(it.join) || !it.isAdmitted()
                    ? Estimate.guess(1)
                    : it.statistics.rows(it.rel()))
        .reduce(Estimate::max)
        .filter(Estimate::isReal)
        .map(
            rows ->
                input.getStatistics().scaleToRowCount(Math.max(1, Math.round(rows.high())), true));
  }
}
