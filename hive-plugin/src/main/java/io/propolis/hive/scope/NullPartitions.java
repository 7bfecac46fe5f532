package io.propolis.hive.scope;

import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.estimate.metastore.CurrentPlan;
import io.propolis.estimate.metastore.PartitionLists;
import io.propolis.estimate.metastore.PartitionedRead;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps rewrites from the NULL partition of a column that is no number or date. Hive prunes it as
 * NULL, but its rows hold the partition's name, and the metastore's SQL compares that name too. So
 * a predicate on the column gives other rows when it is added, moved, removed or spelled otherwise.
 *
 * <p>That matters only if the table has such a partition, an operator looks at the column, and the
 * scan's filter does not drop the partition under both readings.
 */
final class NullPartitions {

  private static final Logger LOG = LoggerFactory.getLogger(NullPartitions.class);

  private final HiveConf conf;
  private final CurrentPlan plan;
  private final Map<List<String>, Boolean> existing = new HashMap<>();
  private final IdentityHashMap<PartitionedRead, Verdict> verdicts = new IdentityHashMap<>();

  NullPartitions(HiveConf conf, CurrentPlan plan) {
    this.conf = conf;
    this.plan = plan;
  }

  /** Tests that a subtree scans no table whose NULL partition the plan could read either way. */
  Verdict admit(RelNode subtree) {
    if (plan.reads().isEmpty()) {
      return Verdict.yes();
    }
    List<RelNode> scans = Plans.nodes(subtree);
    scans.removeIf(rel -> !(rel instanceof HiveTableScan));
    return plan.reads().stream()
        .filter(read -> scans.stream().anyMatch(scan -> read.readsTableOf((HiveTableScan) scan)))
        .map(read -> verdicts.computeIfAbsent(read, this::admitRead))
        .filter(verdict -> !verdict.holds())
        .findFirst()
        .orElse(Verdict.yes());
  }

  private Verdict admitRead(PartitionedRead read) {
    RelOptHiveTable table = PartitionedRead.tableOf(read.scan);
    // A storage handler's partition values come from its files.
    if (table.getHiveTableMD().isNonNative()) {
      return Verdict.yes();
    }
    for (int column : read.partitionColumns()) {
      RelDataTypeField field = table.getRowType().getFieldList().get(column);
      if (!SqlTypeUtil.isNumeric(field.getType())
          && !SqlTypeUtil.isDatetime(field.getType())
          && (plan.hasSubqueries() || read.isUsed(column))
          && !isDropped(read, column)
          && exists(table.getHiveTableMD(), field.getName())) {
        return Verdict.no(
            "rewrites keep out: Hive reads the NULL partition of "
                + field.getName()
                + " both as NULL and as text");
      }
    }
    return Verdict.yes();
  }

  private boolean isDropped(PartitionedRead read, int column) {
    List<RexNode> conjuncts = RelOptUtil.conjunctions(read.filter);
    conjuncts.removeIf(it -> !RelOptUtil.InputFinder.bits(it).equals(ImmutableBitSet.of(column)));
    RelOptHiveTable table = PartitionedRead.tableOf(read.scan);
    String name = table.getRowType().getFieldNames().get(column);
    List<FieldSchema> schema = new ArrayList<>(table.getHiveTableMD().getPartCols());
    schema.removeIf(field -> !field.getName().equals(name));
    String nullName = conf.get(PartitionLists.NULL_NAME);
    Set<String> partition =
        Collections.singleton(
            FileUtils.makePartName(
                Collections.singletonList(name), Collections.singletonList(nullName)));
    try {
      Optional<ExprNodeDesc> pruner =
          PartitionedRead.pruner(
              read.scan,
              RexUtil.composeConjunction(read.scan.getCluster().getRexBuilder(), conjuncts));
      return pruner.isPresent()
          && PartitionLists.passing(partition, schema, pruner.get(), nullName).isEmpty()
          && PartitionLists.passing(partition, schema, pruner.get(), "").isEmpty();
    } catch (HiveException | RuntimeException e) {
      LOG.debug("Cannot evaluate the filter on {}", table.getName(), e);
      return false;
    }
  }

  /** Asks the metastore for at most one name. */
  private boolean exists(Table table, String column) {
    return existing.computeIfAbsent(
        Arrays.asList(table.getFullyQualifiedName(), column),
        key -> {
          try {
            return !Hive.get(conf)
                .getPartitionNames(
                    table.getDbName(),
                    table.getTableName(),
                    Collections.singletonMap(column, conf.get(PartitionLists.NULL_NAME)),
                    (short) 1)
                .isEmpty();
          } catch (HiveException e) {
            LOG.debug("Cannot look for the NULL partition of {}", key, e);
            return true;
          }
        });
  }
}
