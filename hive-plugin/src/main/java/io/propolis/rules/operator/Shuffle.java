package io.propolis.rules.operator;

import io.propolis.api.Vertex;
import io.propolis.api.plan.OperatorGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;

/** The sorted shuffle into one reducer: its sinks, one in each branch of a union. */
final class Shuffle {
  final Vertex vertex;
  final ReduceWork reducer;

  /** Each sink, and the vertex that it runs in. */
  final Map<ReduceSinkOperator, BaseWork> sinks = new LinkedHashMap<>();

  private Shuffle(Vertex vertex) {
    this.vertex = vertex;
    reducer = (ReduceWork) vertex.work();
  }

  /** Finds none unless the reducer has one sorted input, and otherwise only broadcasts. */
  static Optional<Shuffle> into(Vertex vertex) {
    if (!(vertex.work() instanceof ReduceWork) || ((ReduceWork) vertex.work()).getNeedsTagging()) {
      return Optional.empty();
    }
    Shuffle shuffle = new Shuffle(vertex);
    TezWork graph = vertex.graph();
    List<BaseWork> inputs = new ArrayList<>(graph.getParents(shuffle.reducer));
    // A union counts as a parent of its branches.
    Set<EdgeType> others = EnumSet.of(EdgeType.BROADCAST_EDGE, EdgeType.CONTAINS);
    inputs.removeIf(it -> others.contains(graph.getEdgeType(it, shuffle.reducer)));
    if (inputs.size() != 1
        || graph.getEdgeType(inputs.get(0), shuffle.reducer) != EdgeType.SIMPLE_EDGE) {
      return Optional.empty();
    }
    List<BaseWork> senders = new ArrayList<>(inputs);
    if (inputs.get(0) instanceof UnionWork) {
      senders = new ArrayList<>(graph.getChildren(inputs.get(0)));
      senders.removeIf(it -> graph.getEdgeType(inputs.get(0), it) != EdgeType.CONTAINS);
    }
    return senders.stream().allMatch(shuffle::addSinksOf) ? Optional.of(shuffle) : Optional.empty();
  }

  private boolean addSinksOf(BaseWork sender) {
    int before = sinks.size();
    for (Operator<?> operator : OperatorGraph.of(sender)) {
      if (operator instanceof ReduceSinkOperator
          && reducer.getName().equals(operator.getReduceOutputName())) {
        sinks.put((ReduceSinkOperator) operator, sender);
      }
    }
    return sinks.size() > before;
  }

  /** Returns the most partitions that Tez may give it. */
  int partitions() {
    return Math.max(
        1,
        reducer.isAutoReduceParallelism()
            ? reducer.getMaxReduceTasks()
            : reducer.getNumReduceTasks());
  }

  /** Returns the rows of the largest table that its rows come from, as Hive has estimated them. */
  long largestScan() {
    long rows = 0;
    Set<BaseWork> seen = new HashSet<>();
    Deque<BaseWork> open = new ArrayDeque<>(sinks.values());
    while (!open.isEmpty()) {
      BaseWork work = open.pop();
      if (seen.add(work)) {
        open.addAll(vertex.graph().getParents(work));
        if (work instanceof UnionWork) {
          vertex.graph().getChildren(work).stream()
              .filter(it -> vertex.graph().getEdgeType(work, it) == EdgeType.CONTAINS)
              .forEach(open::add);
        } else if (work instanceof MapWork) {
          for (Operator<?> scan : work.getAllRootOperators()) {
            rows = Math.max(rows, rowsOf(scan));
          }
        }
      }
    }
    return rows;
  }

  static long rowsOf(Operator<?> operator) {
    return operator.getStatistics() == null ? 0 : operator.getStatistics().getNumRows();
  }
}
