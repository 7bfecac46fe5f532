package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.operator.WindowOperator;
import io.propolis.exec.operator.WindowRangeOperator;
import io.propolis.exec.operator.WindowingDesc;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import io.propolis.exec.window.WindowCall;
import io.propolis.exec.window.Windowing;
import java.util.Collections;
import java.util.HashMap;
import java.util.Optional;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;

/**
 * Runs a window without PARTITION BY, or with one huge partition, on many reducers.
 *
 * <pre>
 * Window                             Window (one range of the keys in each task)
 *   WindowInput (by partition)         WindowRange (by range; totals to all tasks)
 *                                        WindowInput (dealt out; samples to all tasks)
 * </pre>
 *
 * <p>The tasks take the sample, so no value is known to the plan. It depends on the rows alone, so
 * a retried task cuts where the first attempt did.
 */
final class SplitWindowIntoRanges extends PhysicalRule<Shuffle> {
  /** Each sender gives each range a sample, whose size grows with their number too. */
  private static final int MAX_RANGES = 64;

  /** One more shuffle is repaid if a partition has the load of so many reducers. */
  private static final double MIN_OVERLOAD = 3;

  SplitWindowIntoRanges() {
    super(Registry.OPERATOR_FAMILY, "Spreads a window's huge partition over several reducers");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  @Override
  public Optional<Shuffle> match(Vertex vertex) {
    return Shuffle.into(vertex)
        .filter(it -> it.reducer.getReducer() instanceof WindowOperator && it.partitions() > 1)
        .filter(it -> !windowOf(it).windowing.orderKeys.isEmpty());
  }

  private static WindowingDesc.Output windowOf(Shuffle shuffle) {
    return ((WindowOperator) shuffle.reducer.getReducer()).getConf();
  }

  @Override
  public Verdict correct(Shuffle shuffle) {
    return Verdict.require(
            windowOf(shuffle).windowing.calls.stream().allMatch(WindowCall::takesRanges),
            "a function needs more of the other rows than their count and total")
        .and(
            () -> shuffle.vertex.operators().stream().allMatch(SplitWindowIntoRanges::isRepeatable),
            "a function such as rand() would start anew in each task");
  }

  private static boolean isRepeatable(Operator<?> operator) {
    Object desc = operator.getConf();
    return desc instanceof FilterDesc
        ? ExprNodeDescUtils.isDeterministic(((FilterDesc) desc).getPredicate())
        : !(desc instanceof SelectDesc)
            || ((SelectDesc) desc).isSelStarNoCompute()
            || ((SelectDesc) desc)
                .getColList().stream().allMatch(ExprNodeDescUtils::isDeterministic);
  }

  @Override
  public Verdict pays(Shuffle shuffle) {
    Windowing windowing = windowOf(shuffle).windowing;
    double reducers = shuffle.partitions();
    return Verdict.require(windowing.limited == null, "only candidates are shuffled")
        .and(() -> reducers >= MIN_OVERLOAD, "the window has few reducers")
        .and(
            () ->
                windowing.partitionKeys == 0
                    ? Verdict.yes()
                    : shuffle
                        .vertex
                        .largestPartition(windowing.partitionKeys)
                        .atLeast(
                            MIN_OVERLOAD / Math.min(MAX_RANGES, reducers), "no partition is huge"));
  }

  @Override
  public void apply(Shuffle shuffle, Vertex vertex) {
    ReduceWork last = shuffle.reducer;
    Windowing windowing = windowOf(shuffle).windowing;
    windowing.ranges = Math.min(MAX_RANGES, shuffle.partitions());
    windowing.buckets = windowing.ranges;
    windowing.limited = null;
    ReduceWork router = newRouter(shuffle);
    TezWork graph = vertex.graph();
    BaseWork source = shuffle.feeds.get(0).source;
    graph.add(router);
    graph.disconnect(source, last);
    graph.connect(source, router, new TezEdgeProperty(EdgeType.SIMPLE_EDGE));
    graph.connect(router, last, new TezEdgeProperty(EdgeType.SIMPLE_EDGE));
    shuffle.sinks().forEach(sink -> sink.getConf().setOutputName(router.getName()));
    last.setTagToInput(new HashMap<>(Collections.singletonMap(0, router.getName())));
    last.setAutoReduceParallelism(false);
    last.setNumReduceTasks(windowing.ranges);
  }

  private static ReduceWork newRouter(Shuffle shuffle) {
    WindowingDesc.Output window = windowOf(shuffle);
    WindowingDesc.Ranges desc = new WindowingDesc.Ranges();
    desc.windowing = window.windowing;
    desc.keys = window.keys;
    desc.order = window.order;
    desc.memoryShare = window.memoryShare;
    desc.setStatistics(Splice.copy(window.getStatistics()));
    ReduceSinkOperator sink = shuffle.sinks().get(0);
    CompilationOpContext context = sink.getCompilationOpContext();
    Operator<?> operator = new WindowRangeOperator(context, desc);
    Splice.link(operator, new ChunkSinkOperator(context, Splice.sinkOfChunks(sink.getConf()), 0));
    ReduceWork router = new ReduceWork(shuffle.reducer.getName() + " Ranges");
    router.setReducer(operator);
    Splice.setRecordsToChunks(router);
    router.setTagToInput(new HashMap<>(shuffle.reducer.getTagToInput()));
    router.setNumReduceTasks(window.windowing.ranges);
    return router;
  }
}
