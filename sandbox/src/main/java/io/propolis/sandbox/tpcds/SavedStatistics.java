package io.propolis.sandbox.tpcds;

import static org.apache.hadoop.hive.common.StatsSetupConst.RAW_DATA_SIZE;
import static org.apache.hadoop.hive.common.StatsSetupConst.ROW_COUNT;
import static org.apache.hadoop.hive.common.StatsSetupConst.TOTAL_SIZE;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.conf.Constants;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Copies statistics out of one metastore database and into another. */
final class SavedStatistics {
  private static final String ENGINE = Constants.HIVE_ENGINE;
  private static final short ALL = -1;

  private final IMetaStoreClient metastore;
  private final String database;

  SavedStatistics(IMetaStoreClient metastore, String database) {
    this.metastore = metastore;
    this.database = database;
  }

  /** The statistics of an analyzed table: one entry, or one for each partition. */
  List<TableFacts> save(String name) throws TException {
    Table table = metastore.getTable(new GetTableRequest(database, name));
    List<String> columns = table.getSd().getCols().stream().map(FieldSchema::getName).toList();
    if (table.getPartitionKeysSize() == 0) {
      List<ColumnStatisticsObj> statistics =
          metastore.getTableColumnStatistics(database, name, columns, ENGINE);
      return List.of(facts(name, null, table.getParameters(), statistics));
    }
    List<TableFacts> saved = new ArrayList<>();
    Map<String, List<ColumnStatisticsObj>> statistics =
        metastore.getPartitionColumnStatistics(
            database, name, metastore.listPartitionNames(database, name, ALL), columns, ENGINE);
    for (Map.Entry<String, List<ColumnStatisticsObj>> entry : statistics.entrySet()) {
      Partition partition = metastore.getPartition(database, name, entry.getKey());
      saved.add(facts(name, entry.getKey(), partition.getParameters(), entry.getValue()));
    }
    return saved;
  }

  private static TableFacts facts(
      String table,
      @Nullable String partition,
      Map<String, String> parameters,
      List<ColumnStatisticsObj> columns) {
    return new TableFacts(
        table,
        partition,
        Long.parseLong(parameters.get(ROW_COUNT)),
        Long.parseLong(parameters.get(RAW_DATA_SIZE)),
        Long.parseLong(parameters.get(TOTAL_SIZE)),
        columns.stream().map(ColumnFacts::of).toList());
  }

  void restore(TableFacts facts) throws TException {
    String partitionName = facts.partition();
    EnvironmentContext asGiven =
        new EnvironmentContext(Map.of(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE));
    if (partitionName == null) {
      Table table = metastore.getTable(new GetTableRequest(database, facts.table()));
      setSizes(facts, table.getParameters());
      metastore.alter_table_with_environmentContext(database, facts.table(), table, asGiven);
    } else {
      Partition partition = metastore.getPartition(database, facts.table(), partitionName);
      setSizes(facts, partition.getParameters());
      metastore.alter_partition(database, facts.table(), partition, asGiven);
    }
    if (!facts.columns().isEmpty()) {
      restoreColumns(facts);
    }
  }

  private static void setSizes(TableFacts facts, Map<String, String> parameters) {
    parameters.put(ROW_COUNT, Long.toString(facts.rows()));
    parameters.put(RAW_DATA_SIZE, Long.toString(facts.rawBytes()));
    parameters.put(TOTAL_SIZE, Long.toString(facts.fileBytes()));
    StatsSetupConst.setBasicStatsState(parameters, StatsSetupConst.TRUE);
  }

  private void restoreColumns(TableFacts facts) throws TException {
    boolean wholeTable = facts.partition() == null;
    ColumnStatisticsDesc target = new ColumnStatisticsDesc(wholeTable, database, facts.table());
    target.setPartName(facts.partition());
    ColumnStatistics statistics =
        new ColumnStatistics(
            target,
            new ArrayList<>(facts.columns().stream().map(ColumnFacts::toMetastore).toList()));
    statistics.setEngine(ENGINE);
    if (wholeTable) {
      metastore.updateTableColumnStatistics(statistics);
    } else {
      metastore.updatePartitionColumnStatistics(statistics);
    }
  }
}
