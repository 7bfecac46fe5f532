package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.operator.HashJoinOperator;
import io.propolis.exec.operator.JoiningDesc;
import io.propolis.exec.operator.MatchOperator;
import io.propolis.exec.skew.Balancing;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.FilterDesc;

/**
 * Lets Tez give an overloaded partition of our shuffle join to several reducers. Each reads one
 * input from some of its senders, and all of the other.
 *
 * <p>The senders report how much they sent to each partition, so no sample is taken and no value is
 * known. They route by hash as always, and a reducer's share is fixed before it starts, so a retry
 * moves no row. If the join returns the rows of the repeated input that have no partner, one more
 * reducer finds those.
 */
final class SplitSkewedPartitions extends PhysicalRule<Shuffle> {
  /** Some 25,000 rows. */
  private static final long MIN_LOAD = 1 << 20;

  SplitSkewedPartitions() {
    super(Registry.OPERATOR_FAMILY, "Spreads the rows of a join's hot keys over several reducers");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  @Override
  public Optional<Shuffle> match(Vertex vertex) {
    return Shuffle.into(vertex)
        .filter(it -> it.reducer.getReducer() instanceof HashJoinOperator && it.partitions() > 1);
  }

  private static JoiningDesc.Shuffled joinOf(Shuffle shuffle) {
    return ((HashJoinOperator) shuffle.reducer.getReducer()).getConf();
  }

  @Override
  public Verdict correct(Shuffle shuffle) {
    return Verdict.require(
            !joinOf(shuffle).passesBuckets, "the next operator needs each key in one task")
        .and(
            () -> isRepeatable(shuffle.reducer.getReducer()), "the condition is not deterministic");
  }

  /** Two reducers may test the same pair. */
  private static boolean isRepeatable(Operator<?> join) {
    return join.getChildOperators().stream()
        .filter(
            child -> child.getChildOperators().stream().anyMatch(MatchOperator.class::isInstance))
        .allMatch(
            filter ->
                ExprNodeDescUtils.isDeterministic(((FilterDesc) filter.getConf()).getPredicate()));
  }

  @Override
  public void apply(Shuffle shuffle, Vertex vertex) {
    JoiningDesc.Shuffled join = joinOf(shuffle);
    HiveConf conf = vertex.conf();
    Balancing balancing = new Balancing();
    for (Feed feed : shuffle.feeds) {
      balancing.inputs.add(
          feed.sinks.values().stream()
              .map(BaseWork::getName)
              .distinct()
              .collect(Collectors.toList()));
    }
    balancing.kind = join.joining.kind;
    balancing.partitions = shuffle.partitions();
    balancing.fraction = shuffle.reducer.isSlowStart() ? shuffle.reducer.getMaxSrcFraction() : 0;
    long perReducer = conf.getLongVar(HiveConf.getConfVars("hive.exec.reducers.bytes.per.reducer"));
    balancing.minLoad = Math.min(MIN_LOAD, perReducer);
    if (shuffle.reducer.isAutoReduceParallelism()) {
      balancing.mergedLoad = perReducer;
      balancing.minTasks = Math.max(1, shuffle.reducer.getMinReduceTasks());
    }
    join.balancing = balancing;
  }
}
