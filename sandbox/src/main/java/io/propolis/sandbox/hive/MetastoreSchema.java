package io.propolis.sandbox.hive;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.jdo.PersistenceManager;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.PersistenceManagerProvider;
import org.apache.hadoop.hive.metastore.model.MConstraint;
import org.apache.hadoop.hive.metastore.model.MCreationMetadata;
import org.apache.hadoop.hive.metastore.model.MDatabase;
import org.apache.hadoop.hive.metastore.model.MFunction;
import org.apache.hadoop.hive.metastore.model.MPartition;
import org.apache.hadoop.hive.metastore.model.MPartitionColumnPrivilege;
import org.apache.hadoop.hive.metastore.model.MPartitionColumnStatistics;
import org.apache.hadoop.hive.metastore.model.MPartitionPrivilege;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.apache.hadoop.hive.metastore.model.MTableColumnStatistics;

/** Creates the metastore's tables. Hive's script for that is in none of its jars. */
final class MetastoreSchema {
  private static final String SCRIPT = "/io/propolis/sandbox/hive/transaction-tables.sql";

  private static final List<Class<?>> READ_BY_DIRECT_SQL =
      List.of(
          MDatabase.class,
          MFunction.class,
          MTable.class,
          MPartition.class,
          MTableColumnStatistics.class,
          MPartitionColumnStatistics.class,
          MConstraint.class,
          MCreationMetadata.class,
          MPartitionPrivilege.class,
          MPartitionColumnPrivilege.class);

  private MetastoreSchema() {}

  /**
   * DataNucleus creates a table when it first needs it. The metastore's direct SQL comes earlier,
   * and would switch itself off.
   */
  static void createModelTables(Configuration conf) {
    PersistenceManagerProvider.updatePmfProperties(conf);
    try (PersistenceManager manager = PersistenceManagerProvider.getPersistenceManager()) {
      READ_BY_DIRECT_SQL.forEach(model -> manager.newQuery(model, "1 == 0").execute());
    }
  }

  /** The tables of ACID transactions, of which DataNucleus knows nothing. */
  static void createTransactionTables(String url) throws IOException, SQLException {
    try (Connection derby = DriverManager.getConnection(url);
        Statement ddl = derby.createStatement()) {
      if (exist(derby)) {
        return;
      }
      derby.setAutoCommit(false);
      String text = IOUtils.resourceToString(SCRIPT, StandardCharsets.UTF_8);
      for (String statement : text.strip().split(";", 0)) {
        ddl.execute(statement);
      }
      derby.commit();
    }
  }

  private static boolean exist(Connection derby) throws SQLException {
    try (Statement query = derby.createStatement();
        ResultSet found =
            query.executeQuery("SELECT 1 FROM sys.systables WHERE tablename = 'TXN_LOCK_TBL'")) {
      return found.next();
    }
  }
}
