package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.exec.group.Grouping;
import io.propolis.exec.join.Joining;
import io.propolis.exec.operator.GroupingDesc;
import io.propolis.exec.operator.HashAggregateOperator;
import io.propolis.exec.operator.HashJoinOperator;
import io.propolis.exec.operator.JoiningDesc;
import io.propolis.exec.operator.MatchOperator;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/**
 * Runs a grouping, or another join, in the reducer of our shuffle join that has already brought the
 * rows of its keys together.
 *
 * <pre>
 * HashAggregate(k)                 HashAggregate(k)
 *   ReduceSink                       PartialAggregate(k)
 *     PartialAggregate(k)              HashJoin(k)
 *       HashJoin(k)
 * </pre>
 *
 * <p>The first join's key must be an output of a side that it never pads with NULL. A grouping may
 * have more keys. A second join has just the same, and its other input is shuffled into the same
 * buckets. Such a reducer cannot be split, so with several the rule asks that no key be hot.
 */
final class SkipSecondShuffle extends PhysicalRule<SkipSecondShuffle.Shape> {
  /** One key may have this part of a reducer's mean share of the rows. */
  private static final double MAX_IMBALANCE = 0.5;

  static final class Shape {
    /** Into the second operator. */
    final Shuffle second;

    /** The input of that shuffle which is to go. */
    final Feed feed;

    final ReduceWork first;

    /** The last join in the first reducer, and the operator that sends its rows. */
    final HashJoinOperator join;

    final Operator<?> sender;

    Shape(Shuffle second, Feed feed, HashJoinOperator join, Operator<?> sender) {
      this.second = second;
      this.feed = feed;
      this.first = (ReduceWork) feed.source;
      this.join = join;
      this.sender = sender;
    }
  }

  SkipSecondShuffle() {
    super(
        Registry.OPERATOR_FAMILY, "Groups or joins again on a join's key without another shuffle");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  @Override
  public Optional<Shape> match(Vertex vertex) {
    Shuffle second = Shuffle.into(vertex).orElse(null);
    if (second == null
        || !(second.reducer.getReducer() instanceof HashJoinOperator
            || second.reducer.getReducer() instanceof HashAggregateOperator)) {
      return Optional.empty();
    }
    for (Feed feed : second.feeds) {
      if (feed.source instanceof ReduceWork && feed.sinks.size() == 1) {
        Operator<?> sender = parentOf(feed.sinks.keySet().iterator().next());
        Optional<Shape> shape =
            joinBefore(sender)
                .map(join -> new Shape(second, feed, join, sender))
                .filter(SkipSecondShuffle::keepsKeys);
        if (shape.isPresent()) {
          return shape;
        }
      }
    }
    return Optional.empty();
  }

  private static Operator<?> parentOf(Operator<?> operator) {
    return operator.getParentOperators().get(0);
  }

  /** Finds the join whose rows reach a sender through selects and filters alone. */
  private static Optional<HashJoinOperator> joinBefore(Operator<?> sender) {
    Operator<?> operator = parentOf(sender);
    while ((operator.getConf() instanceof SelectDesc || operator.getConf() instanceof FilterDesc)
        && operator.getNumParent() == 1) {
      operator = parentOf(operator);
    }
    return operator instanceof HashJoinOperator
        ? Optional.of((HashJoinOperator) operator)
        : Optional.empty();
  }

  private static boolean keepsKeys(Shape shape) {
    Joining first = shape.join.getConf().joining;
    List<Integer> all =
        IntStream.range(0, first.nullSafe.length).boxed().collect(Collectors.toList());
    Object next = shape.sender.getConf();
    if (next instanceof GroupingDesc) {
      Grouping grouping = ((GroupingDesc) next).grouping;
      return grouping.groupingSets.isEmpty()
          && keysOf(shape, Arrays.stream(grouping.routeKeys)).containsAll(all);
    }
    Joining second = ((JoiningDesc) next).joining;
    return keysOf(shape, IntStream.range(0, second.nullSafe.length)).equals(all)
        && Stream.of(first.keyTypes(1), second.keyTypes(0), second.keyTypes(1))
            .allMatch(first.keyTypes(0)::equals)
        && first.keyTypes(0).stream().allMatch(PrimitiveTypeInfo.class::isInstance);
  }

  /** Returns which of the join's keys some columns of the sender are, or -1. */
  private static List<Integer> keysOf(Shape shape, IntStream columns) {
    Operator<?> select = parentOf(shape.sender);
    JoiningDesc.Shuffled join = shape.join.getConf();
    return columns
        .mapToObj(((SelectDesc) select.getConf()).getColList()::get)
        .map(
            column ->
                Lineage.outputOf(shape.join, column, select)
                    .map(name -> keyAt(join, name))
                    .orElse(-1))
        .collect(Collectors.toList());
  }

  private static int keyAt(JoiningDesc.Shuffled join, String name) {
    Joining joining = join.joining;
    int output = join.outputNames.indexOf(name);
    int left = joining.sides[0].outputs.length;
    int side = output < left ? 0 : 1;
    int column = joining.sides[side].outputs[output - side * left];
    return column < joining.nullSafe.length && !joining.kind.preserves(1 - side) ? column : -1;
  }

  @Override
  public Verdict correct(Shape shape) {
    TezWork graph = shape.second.vertex.graph();
    List<String> inputs =
        Stream.of(shape.first, shape.second.reducer)
            .flatMap(work -> Feed.sourcesOf(graph, work).stream())
            .flatMap(source -> Feed.verticesOf(graph, source).stream())
            .map(BaseWork::getName)
            .collect(Collectors.toList());
    return Verdict.require(
            OperatorGraph.of(shape.first).stream()
                        .filter(it -> it.getNumChild() == 0 && !(it instanceof MatchOperator))
                        .count()
                    == 1
                && graph.getParents(shape.first).size() == shape.first.getTagToInput().size(),
            "the first reducer has other inputs or outputs")
        .and(() -> new HashSet<>(inputs).size() == inputs.size(), "one vertex feeds both reducers")
        .and(
            () -> shape.first.getVectorMode() == shape.second.reducer.getVectorMode(),
            "only one of the reducers is vectorized");
  }

  @Override
  public Verdict pays(Shape shape) {
    int partitions = Shuffle.partitionsOf(shape.first);
    return Verdict.require(
            shape.second.partitions() <= partitions, "the second shuffle has more reducers")
        .and(
            () ->
                partitions == 1
                    ? Verdict.yes()
                    : shape
                        .second
                        .vertex
                        .hottestJoinKey()
                        .atMost(MAX_IMBALANCE / partitions, "a key may be hot"));
  }

  /** The second reducer keeps its name, by which later vertices know it. */
  @Override
  public void apply(Shape shape, Vertex vertex) {
    TezWork graph = vertex.graph();
    ReduceWork first = shape.first;
    ReduceWork work = shape.second.reducer;
    Operator<?> next = work.getReducer();
    Map<Integer, String> inputs = new TreeMap<>(first.getTagToInput());
    TezEdgeProperty edge = graph.getEdgeProperty(graph.getParents(first).get(0), first);
    for (Feed other : shape.second.feeds) {
      if (!other.equals(shape.feed)) {
        JoiningDesc.Shuffled second = ((HashJoinOperator) next).getConf();
        second.side = ((JoiningDesc) shape.sender.getConf()).side;
        second.otherInput = other.source.getName();
        second.joining.buckets = shape.join.getConf().joining.buckets;
        inputs.put(inputs.size(), second.otherInput);
        graph.disconnect(other.source, work);
        graph.connect(other.source, work, edge);
      }
    }
    for (BaseWork source : graph.getParents(first)) {
      Feed.verticesOf(graph, source).stream()
          .flatMap(sender -> OperatorGraph.of(sender).stream())
          .filter(
              it ->
                  it instanceof ChunkSinkOperator
                      && first.getName().equals(it.getReduceOutputName()))
          .forEach(sink -> ((ChunkSinkOperator) sink).getConf().setOutputName(work.getName()));
      graph.connect(source, work, edge);
    }
    graph.remove(first);
    shape.join.getConf().passesBuckets = true;
    shape.join.getConf().joining.keepsNullsTogether = true;
    shape.sender.getChildOperators().clear();
    next.setParentOperators(new ArrayList<>());
    Splice.link(shape.sender, next);
    work.setReducer(first.getReducer());
    work.setTagToInput(inputs);
    work.setNumReduceTasks(first.getNumReduceTasks());
    work.setAutoReduceParallelism(first.isAutoReduceParallelism());
    work.setMinReduceTasks(first.getMinReduceTasks());
    work.setMaxReduceTasks(first.getMaxReduceTasks());
  }
}
