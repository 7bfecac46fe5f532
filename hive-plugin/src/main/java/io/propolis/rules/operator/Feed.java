package io.propolis.rules.operator;

import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.OwnOperator;
import io.propolis.exec.operator.OwnDesc;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;
import org.jspecify.annotations.Nullable;

/** One input of a vertex: another vertex, or a union with a sink in each branch. */
final class Feed {
  final BaseWork source;

  /** Each sink, and the vertex that it runs in. */
  final Map<ReduceSinkOperator, BaseWork> sinks = new LinkedHashMap<>();

  private final Vertex target;

  private Feed(Vertex target, BaseWork source) {
    this.target = target;
    this.source = source;
  }

  /** Finds none unless the input comes by an edge of one type. */
  static Optional<Feed> into(Vertex target, @Nullable String name, EdgeType edge) {
    TezWork graph = target.graph();
    return graph.getParents(target.work()).stream()
        .filter(it -> it.getName().equals(name) && graph.getEdgeType(it, target.work()) == edge)
        .findFirst()
        .map(source -> new Feed(target, source))
        .filter(feed -> verticesOf(graph, feed.source).stream().allMatch(feed::addSinksOf));
  }

  /** Lists the branches of a union, or else the one vertex. */
  static List<BaseWork> verticesOf(TezWork graph, BaseWork source) {
    if (!(source instanceof UnionWork)) {
      return new ArrayList<>(Collections.singletonList(source));
    }
    List<BaseWork> branches = new ArrayList<>(graph.getChildren(source));
    branches.removeIf(it -> graph.getEdgeType(source, it) != EdgeType.CONTAINS);
    return branches;
  }

  /** Lists the vertices and unions that send rows to a vertex. */
  static List<BaseWork> sourcesOf(TezWork graph, BaseWork work) {
    List<BaseWork> sources = new ArrayList<>(graph.getParents(work));
    // A union counts as a parent of its branches.
    sources.removeIf(it -> graph.getEdgeType(it, work) == EdgeType.CONTAINS);
    return sources;
  }

  private boolean addSinksOf(BaseWork sender) {
    int before = sinks.size();
    for (Operator<?> operator : OperatorGraph.of(sender)) {
      if (operator instanceof ReduceSinkOperator
          && target.work().getName().equals(operator.getReduceOutputName())) {
        sinks.put((ReduceSinkOperator) operator, sender);
      }
    }
    return sinks.size() > before;
  }

  /** Returns its rows, as Hive has estimated them. */
  double rows() {
    return sinks.keySet().stream().mapToDouble(it -> (double) rowsOf(it)).sum();
  }

  static long rowsOf(Operator<?> operator) {
    return operator.getStatistics() == null ? 0 : operator.getStatistics().getNumRows();
  }

  /** Tests that the plan scans a large table. The jar is then shipped, and serves all vertices. */
  static Verdict hasManyRows(Vertex vertex) {
    return Verdict.require(
        vertex.graph().getAllWorkUnsorted().stream()
            .flatMap(work -> work.getAllRootOperators().stream())
            .anyMatch(OwnOperator::isLargeScan),
        "its tables have few rows");
  }

  /**
   * Has one of our operators send some columns in place of a sink.
   *
   * @param first the sink, or an operator before it that is to go too
   */
  void replace(
      ReduceSinkOperator sink,
      Operator<?> first,
      List<ExprNodeDesc> columns,
      Operator<? extends OwnDesc> operator) {
    operator.getConf().inputTypes.addAll(Splice.typesOf(columns));
    SelectDesc end = Splice.cut(first.getParentOperators().get(0), first, columns).getConf();
    BaseWork work = Objects.requireNonNull(sinks.get(sink));
    int number = new ArrayList<>(sinks.keySet()).indexOf(sink);
    target.plantAfterVectorizer(
        () -> {
          ReduceSinkDesc chunks = Splice.sinkOfChunks(sink.getConf());
          Splice.link(Splice.find(work, end), operator);
          Splice.link(
              operator, new ChunkSinkOperator(sink.getCompilationOpContext(), chunks, number));
        });
  }

  /** Gives an unsorted shuffle a sorted edge, on which chunks arrive in one order. */
  void sortChunks() {
    TezWork graph = target.graph();
    if (graph.getEdgeType(source, target.work()) != EdgeType.SIMPLE_EDGE) {
      graph.disconnect(source, target.work());
      graph.connect(source, target.work(), new TezEdgeProperty(EdgeType.SIMPLE_EDGE));
    }
  }
}
