package io.propolis.rules.operator;

import io.propolis.api.Vertex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** The sorted shuffles into one reducer. */
final class Shuffle {
  /** So many groups, or rows of a join's table, fit a core's cache. */
  private static final long ROWS_PER_BUCKET = 1 << 14;

  /** An estimate may be far too low, and a few empty buckets cost nothing. */
  private static final int MIN_BUCKETS = 64;

  private static final int MAX_BUCKETS = 2048;

  final Vertex vertex;
  final ReduceWork reducer;

  /** In the order of their tags. */
  final List<Feed> feeds = new ArrayList<>();

  private Shuffle(Vertex vertex, ReduceWork reducer) {
    this.vertex = vertex;
    this.reducer = reducer;
  }

  /** Finds none unless all inputs of a reducer are sorted shuffles or broadcasts. */
  static Optional<Shuffle> into(Vertex vertex) {
    return into(vertex, EdgeType.SIMPLE_EDGE);
  }

  /** The same for shuffles of any one type. */
  static Optional<Shuffle> into(Vertex vertex, EdgeType edge) {
    BaseWork work = vertex.work();
    if (work instanceof MergeJoinWork && ((MergeJoinWork) work).getBaseWorkList().isEmpty()) {
      work = ((MergeJoinWork) work).getMainWork();
    }
    if (!(work instanceof ReduceWork)) {
      return Optional.empty();
    }
    Shuffle shuffle = new Shuffle(vertex, (ReduceWork) work);
    for (String name : new TreeMap<>(shuffle.reducer.getTagToInput()).values()) {
      Feed.into(vertex, name, edge).ifPresent(shuffle.feeds::add);
    }
    TezWork graph = vertex.graph();
    List<BaseWork> others = Feed.sourcesOf(graph, vertex.work());
    others.removeIf(it -> graph.getEdgeType(it, vertex.work()) == EdgeType.BROADCAST_EDGE);
    return !others.isEmpty() && others.size() == shuffle.feeds.size()
        ? Optional.of(shuffle)
        : Optional.empty();
  }

  List<ReduceSinkOperator> sinks() {
    return feeds.stream().flatMap(it -> it.sinks.keySet().stream()).collect(Collectors.toList());
  }

  /** Returns the most partitions that Tez may give it. */
  int partitions() {
    return partitionsOf(reducer);
  }

  static int partitionsOf(ReduceWork reducer) {
    return Math.max(
        1,
        reducer.isAutoReduceParallelism()
            ? reducer.getMaxReduceTasks()
            : reducer.getNumReduceTasks());
  }

  /** Returns the buckets for so many rows to hold. Each partition gets the same number. */
  int buckets(double rows) {
    double wanted = Math.min(MAX_BUCKETS, Math.max(MIN_BUCKETS, rows / ROWS_PER_BUCKET));
    return partitions() * (int) Math.ceil(wanted / partitions());
  }

  /** Puts the reducer in the graph by itself, since Hive vectorizes no merge join's vertex. */
  void unwrap() {
    TezWork graph = vertex.graph();
    BaseWork old = vertex.work();
    graph.add(reducer);
    graph.getParents(old).forEach(it -> graph.connect(it, reducer, graph.getEdgeProperty(it, old)));
    graph
        .getChildren(old)
        .forEach(it -> graph.connect(reducer, it, graph.getEdgeProperty(old, it)));
    graph.remove(old);
    reducer.getInputSourceToRuntimeValuesInfo().putAll(old.getInputSourceToRuntimeValuesInfo());
    reducer.setGatheringStats(reducer.isGatheringStats() || old.isGatheringStats());
  }
}
