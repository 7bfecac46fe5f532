package io.propolis.estimate.sample;

import io.propolis.estimate.metastore.PartitionSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.ValidTxnList;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.lockmgr.LockException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.jspecify.annotations.Nullable;

/** Lists each directory once for a statement, as of the statement's snapshot. */
final class Lister {
  private final ReadBudget reading;
  private final Quota files = new Quota("listed files", 100_000);
  private final Quota directories = new Quota("listed folders", 256);
  private final Map<List<String>, DataDirectory> listed = new HashMap<>();
  private final Map<String, ValidWriteIdList> snapshots = new HashMap<>();

  Lister(ReadBudget reading) {
    this.reading = reading;
  }

  boolean canSpare(int count) {
    return directories.canSpare(count);
  }

  /** Returns the writes that the statement sees, or null for a table without transactions. */
  @Nullable ValidWriteIdList snapshotOf(Table table) throws Unavailable {
    ValidWriteIdList snapshot = snapshots.get(table.getFullyQualifiedName());
    if (snapshot == null && AcidUtils.isTransactionalTable(table)) {
      snapshot = reading.worker.runHere(() -> fetchSnapshot(table));
      snapshots.put(table.getFullyQualifiedName(), snapshot);
    }
    return snapshot;
  }

  private ValidWriteIdList fetchSnapshot(Table table) throws Unavailable {
    try {
      ValidWriteIdList snapshot =
          reading.conf.get(ValidTxnList.VALID_TXNS_KEY, "").isEmpty()
              ? null
              : AcidUtils.getTableValidWriteIdListWithTxnList(
                  reading.conf, table.getDbName(), table.getTableName());
      if (snapshot == null) {
        throw new Unavailable("the statement has no snapshot of it");
      }
      return snapshot;
    } catch (LockException | RuntimeException e) {
      throw Unavailable.of(e);
    }
  }

  DataDirectory list(Table table, PartitionSet.Part part) throws Unavailable {
    String location = part.storage.getLocation();
    if (location == null) {
      throw new Unavailable("it has no location");
    }
    List<String> key = Arrays.asList(table.getFullyQualifiedName(), location);
    DataDirectory directory = listed.get(key);
    if (directory == null) {
      Path path = new Path(location);
      ValidWriteIdList snapshot = snapshotOf(table);
      directories.spend(1);
      Quota entries = files.rest();
      try {
        directory =
            reading.worker.run(
                FileSampler.fileSystemOf(path),
                () -> DataDirectory.list(path, snapshot, reading.conf, entries));
      } finally {
        files.spend(entries.spent());
      }
      listed.put(key, directory);
    }
    return directory;
  }
}
