package io.propolis.cli.tpcds;

import static org.apache.hadoop.hive.common.StatsSetupConst.RAW_DATA_SIZE;
import static org.apache.hadoop.hive.common.StatsSetupConst.ROW_COUNT;
import static org.apache.hadoop.hive.common.StatsSetupConst.TOTAL_SIZE;

import com.google.common.collect.Maps;
import io.propolis.sandbox.hive.HiveSession;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.conf.Constants;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/** Copies statistics out of one metastore database and into another. */
final class SavedStatistics {
  private static final String ENGINE = Constants.HIVE_ENGINE;
  private static final short ALL = -1;
  private static final long NO_WRITE_ID = -1;

  private final IMetaStoreClient metastore;
  private final String database;

  SavedStatistics(IMetaStoreClient metastore, String database) {
    this.metastore = metastore;
    this.database = database;
  }

  /** Analyzes some tables, and returns what that found. */
  List<TableFacts> analyze(HiveSession session, List<String> tables, PrintWriter progress)
      throws TException {
    progress.println("Analyzing the tables: a few minutes, once");
    List<TableFacts> facts = new ArrayList<>();
    for (String table : tables) {
      session.execute("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR COLUMNS");
      facts.addAll(save(table));
    }
    return facts;
  }

  /** The statistics of an analyzed table: one entry, or one for each partition. */
  private List<TableFacts> save(String name) throws TException {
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

  /** Restores what {@link #save} gave for one table, all its partitions in one batch. */
  void restore(String name, List<TableFacts> saved) throws TException {
    EnvironmentContext asGiven =
        new EnvironmentContext(
            new HashMap<>(Map.of(StatsSetupConst.DO_NOT_UPDATE_STATS, StatsSetupConst.TRUE)));
    Table table = metastore.getTable(new GetTableRequest(database, name));
    if (table.getPartitionKeysSize() == 0) {
      setSizes(saved.get(0), table.getParameters());
      metastore.alter_table(table.getCatName(), database, name, table, asGiven);
    } else {
      Map<String, TableFacts> byName =
          Maps.uniqueIndex(saved, facts -> String.valueOf(facts.partition()));
      List<Partition> partitions = metastore.listPartitions(database, name, ALL);
      for (Partition partition : partitions) {
        String partitionName =
            Warehouse.makePartName(table.getPartitionKeys(), partition.getValues());
        setSizes(Objects.requireNonNull(byName.get(partitionName)), partition.getParameters());
      }
      metastore.alter_partitions(database, name, partitions, asGiven, null, NO_WRITE_ID);
    }
    if (!saved.get(0).columns().isEmpty()) {
      SetPartitionsStatsRequest request =
          new SetPartitionsStatsRequest(saved.stream().map(this::columnStatistics).toList());
      request.setEngine(ENGINE);
      metastore.setPartitionColumnStatistics(request);
    }
  }

  private static void setSizes(TableFacts facts, Map<String, String> parameters) {
    parameters.put(ROW_COUNT, Long.toString(facts.rows()));
    parameters.put(RAW_DATA_SIZE, Long.toString(facts.rawBytes()));
    parameters.put(TOTAL_SIZE, Long.toString(facts.fileBytes()));
    StatsSetupConst.setBasicStatsState(parameters, StatsSetupConst.TRUE);
  }

  private ColumnStatistics columnStatistics(TableFacts facts) {
    boolean wholeTable = facts.partition() == null;
    ColumnStatisticsDesc target = new ColumnStatisticsDesc(wholeTable, database, facts.table());
    target.setPartName(facts.partition());
    ColumnStatistics statistics =
        new ColumnStatistics(
            target, facts.columns().stream().map(ColumnFacts::toMetastore).toList());
    statistics.setEngine(ENGINE);
    return statistics;
  }
}
