package io.propolis.api.plan;

import java.util.StringJoiner;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.jspecify.annotations.Nullable;

/** Says which state of a table a query reads. Hive's name for the table does not. */
public final class Snapshots {
  private Snapshots() {}

  /**
   * Names the version, time, branch, tag or metadata table that one use of a table asks for, such
   * as {@code version 7}. The current rows have the empty name.
   */
  public static String of(Table table) {
    StringJoiner name = new StringJoiner(", ");
    add(name, "version", table.getAsOfVersion());
    add(name, "time", table.getAsOfTimestamp());
    add(name, "since", table.getVersionIntervalFrom());
    add(name, "ref", table.getSnapshotRef());
    add(name, "metadata", table.getMetaTable());
    return name.toString();
  }

  private static void add(StringJoiner name, String kind, @Nullable String value) {
    if (value != null) {
      name.add(kind + " " + value);
    }
  }
}
