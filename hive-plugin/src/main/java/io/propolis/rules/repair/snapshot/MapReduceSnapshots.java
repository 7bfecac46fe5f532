package io.propolis.rules.repair.snapshot;

import io.propolis.api.Plans;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Snapshots;
import io.propolis.api.plan.Subplans;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.Woven;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveRelFactories;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/**
 * Keeps a MapReduce job from reading the current rows in place of a snapshot. A job reads each
 * folder once, and passes on a scan's snapshot only if no other scan shares the folder. So such a
 * scan gets a job of its own, by a LIMIT that cuts nothing.
 *
 * <p>That needs CBO. A job that still has both scans fails as it starts.
 */
public final class MapReduceSnapshots {
  private MapReduceSnapshots() {}

  /** Returns a join or union whose inputs bring no snapshot into a job with the same table. */
  static RelNode keptApart(RelNode rel) {
    List<RelNode> inputs = new ArrayList<>(rel.getInputs());
    if (inputs.size() < 2) {
      return rel;
    }
    List<List<Table>> tables =
        inputs.stream().map(MapReduceSnapshots::tablesOfLastJob).collect(Collectors.toList());
    for (int i = 0; i < inputs.size(); i++) {
      List<Table> own = tables.set(i, Collections.emptyList());
      Set<String> others =
          tables.stream()
              .flatMap(List::stream)
              .map(Table::getFullyQualifiedName)
              .collect(Collectors.toSet());
      if (own.stream()
          .anyMatch(
              it -> !Snapshots.of(it).isEmpty() && others.contains(it.getFullyQualifiedName()))) {
        inputs.set(i, inOwnJob(inputs.get(i)));
      } else {
        tables.set(i, own);
      }
    }
    return inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
  }

  /** A join may become a map join, so only these operators are sure to end a job. */
  private static List<Table> tablesOfLastJob(RelNode plan) {
    List<Table> tables = new ArrayList<>();
    Plans.editBottomUp(
        plan,
        rel -> !(rel instanceof Aggregate || rel instanceof Sort || Subplans.isWindow(rel)),
        (rel, same) -> {
          if (rel instanceof HiveTableScan) {
            tables.add(((RelOptHiveTable) rel.getTable()).getHiveTableMD());
          }
          return same;
        });
    return tables;
  }

  private static RelNode inOwnJob(RelNode input) {
    return Projections.identity(
        HiveRelFactories.HIVE_BUILDER
            .create(input.getCluster(), null)
            .push(Projections.identity(input))
            .limit(0, Integer.MAX_VALUE)
            .build());
  }

  public static void check(MapWork work, HiveConf conf) {
    if (Woven.isInForce(RepairMixedSnapshots.class, new Statement(conf).gate())
        && work.getPathToAliases().values().stream().anyMatch(it -> losesSnapshot(work, it))) {
      throw new UnsupportedOperationException(
          "Propolis repair RepairMixedSnapshots: a MapReduce job that scans a table twice ignores"
              + " its snapshots, and would return wrong rows. Set hive.execution.engine=tez");
    }
  }

  private static boolean losesSnapshot(MapWork work, List<String> aliases) {
    return aliases.size() > 1
        && aliases.stream()
            .map(work.getAliasToWork()::get)
            .filter(TableScanOperator.class::isInstance)
            .map(scan -> ((TableScanOperator) scan).getConf())
            .filter(Objects::nonNull)
            .anyMatch(MapReduceSnapshots::namesSnapshot);
  }

  /** Hive's copies of a job keep the scans' descriptions, but not their tables. */
  private static boolean namesSnapshot(TableScanDesc scan) {
    return scan.getAsOfVersion() != null
        || scan.getAsOfTimestamp() != null
        || scan.getVersionIntervalFrom() != null
        || scan.getSnapshotRef() != null;
  }

  static final class Execute {
    @Advice.OnMethodEnter
    static void enter(@Advice.This MapRedTask task, @Advice.FieldValue("conf") HiveConf conf) {
      check(task.getWork().getMapWork(), conf);
    }
  }
}
