package io.propolis.hive.modes;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.FetchTask;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.jspecify.annotations.Nullable;

/** A scan in a statement's finished tasks, and the partitions that it reads. */
public final class Scan {
  public final TableScanOperator operator;

  /** Each has a format of its own. A table without partitions counts as one. */
  public final Collection<PartitionDesc> partitions;

  /** Null where the server fetches the rows by itself. */
  public final @Nullable MapWork vertex;

  private Scan(
      TableScanOperator operator, Collection<PartitionDesc> partitions, @Nullable MapWork vertex) {
    this.operator = operator;
    this.partitions = partitions;
    this.vertex = vertex;
  }

  /** Lists the scans of tables that no storage handler reads. */
  public static List<Scan> of(List<Task<?>> tasks, @Nullable FetchTask fetch) {
    List<Scan> scans = new ArrayList<>();
    for (BaseWork vertex : verticesOf(tasks)) {
      if (vertex instanceof MapWork) {
        MapWork map = (MapWork) vertex;
        map.getAliasToWork()
            .values()
            .forEach(root -> add(scans, root, map.getPathToPartitionInfo().values(), map));
      }
    }
    if (fetch != null && fetch.getWork().getSource() != null) {
      add(scans, fetch.getWork().getSource(), partitionsOf(fetch.getWork()), null);
    }
    return scans;
  }

  private static void add(
      List<Scan> scans,
      Operator<?> root,
      Collection<PartitionDesc> partitions,
      @Nullable MapWork vertex) {
    if (root instanceof TableScanOperator && isNative((TableScanOperator) root)) {
      scans.add(new Scan((TableScanOperator) root, partitions, vertex));
    }
  }

  static boolean isNative(TableScanOperator scan) {
    return scan.getConf() != null
        && scan.getConf().getTableMetadata() != null
        && !scan.getConf().getTableMetadata().isNonNative();
  }

  /** Lists the parts of a merge join's vertex in its place. */
  static List<BaseWork> verticesOf(List<Task<?>> tasks) {
    List<BaseWork> vertices = new ArrayList<>();
    Utilities.getTezTasks(tasks)
        .forEach(task -> task.getWork().getAllWork().forEach(it -> vertices.addAll(partsOf(it))));
    Utilities.getMRTasks(tasks)
        .forEach(
            task -> {
              vertices.add(task.getWork().getMapWork());
              Optional.ofNullable(task.getWork().getReduceWork()).ifPresent(vertices::add);
            });
    return vertices;
  }

  static List<BaseWork> partsOf(BaseWork vertex) {
    if (!(vertex instanceof MergeJoinWork)) {
      return new ArrayList<>(Collections.singleton(vertex));
    }
    List<BaseWork> parts = new ArrayList<>(((MergeJoinWork) vertex).getBaseWorkList());
    parts.add(0, ((MergeJoinWork) vertex).getMainWork());
    return parts;
  }

  static List<PartitionDesc> partitionsOf(FetchWork fetch) {
    return fetch.isPartitioned()
        ? fetch.getPartDesc()
        : Collections.singletonList(new PartitionDesc(fetch.getTblDesc(), null));
  }
}
