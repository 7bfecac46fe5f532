package io.propolis.hive.planner;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.exec.operator.JoiningDesc;
import io.propolis.exec.shuffle.ChunkSinkOperator;
import io.propolis.exec.skew.Balancing;
import io.propolis.exec.skew.BalancingManager;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.tez.dag.api.DAG;
import org.apache.tez.dag.api.VertexManagerPluginDescriptor;

/**
 * Gives the vertex of a join that may be split its {@link BalancingManager}, when Hive builds the
 * DAG. Its senders report to it only then, since Tez's own manager would fail on their reports.
 */
public final class VertexManagers implements Patch {
  @Override
  public List<JoinPoint> joinPoints() {
    return Collections.singletonList(
        JoinPoint.ql("exec.tez.TezTask", "build", Built.class).atRunTime());
  }

  private static Optional<Balancing> balancingOf(BaseWork work) {
    Object desc = work instanceof ReduceWork ? ((ReduceWork) work).getReducer().getConf() : null;
    return desc instanceof JoiningDesc.Shuffled
        ? Optional.ofNullable(((JoiningDesc.Shuffled) desc).balancing)
        : Optional.empty();
  }

  /** Hive is about to write the plans of the vertices. */
  public static void building(TezWork graph) {
    Map<String, BaseWork> works = graph.getWorkMap();
    for (BaseWork work : works.values()) {
      balancingOf(work)
          .ifPresent(
              balancing ->
                  balancing.inputs.stream()
                      .flatMap(List::stream)
                      .flatMap(
                          name ->
                              OperatorGraph.of(Objects.requireNonNull(works.get(name))).stream())
                      .filter(
                          it ->
                              it instanceof ChunkSinkOperator
                                  && work.getName().equals(it.getReduceOutputName()))
                      .forEach(it -> ((ChunkSinkOperator) it).reportLoads(balancing.partitions)));
    }
  }

  /** Hive has built the DAG. */
  public static void built(TezWork graph, DAG dag) throws IOException {
    for (BaseWork work : graph.getAllWorkUnsorted()) {
      Optional<Balancing> balancing = balancingOf(work);
      if (balancing.isPresent()) {
        dag.getVertex(work.getName())
            .setVertexManagerPlugin(
                VertexManagerPluginDescriptor.create(BalancingManager.class.getName())
                    .setUserPayload(balancing.get().toPayload()));
      }
    }
  }

  static final class Built {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(1) TezWork graph) {
      building(graph);
    }

    @Advice.OnMethodExit
    static void exit(@Advice.Argument(1) TezWork graph, @Advice.Return DAG dag) throws IOException {
      built(graph, dag);
    }
  }
}
