package io.propolis.rules.repair.snapshot;

import io.propolis.api.plan.Snapshots;
import io.propolis.weave.Current.Slot;
import io.propolis.weave.Woven;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.metadata.ForeignKeyInfo;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.jspecify.annotations.Nullable;

/**
 * Gives each snapshot a table name of its own, for as long as Calcite plans. The name is all that
 * tells tables apart in a scan's digest, in matching materialized views and common subexpressions,
 * and in the target of a foreign key. EXPLAIN and the translation of the plan come later, and see
 * Hive's names.
 */
public final class SnapshotNames {
  private static final Slot<SnapshotNames> CURRENT = new Slot<>(SnapshotNames.class);

  private final @Nullable SnapshotNames outer = CURRENT.get();

  /**
   * As first seen: the incremental rebuild of a view narrows a table later, and must still match.
   */
  private final IdentityHashMap<Table, String> snapshots = new IdentityHashMap<>();

  private SnapshotNames() {}

  /** A planning starts. */
  public static SnapshotNames open() {
    SnapshotNames names = new SnapshotNames();
    CURRENT.set(names);
    return names;
  }

  /** Returns the name by which Calcite is to know a table. */
  public static List<String> nameOf(Table table, List<String> originalName) {
    SnapshotNames names = CURRENT.get();
    String snapshot = names == null ? "" : names.snapshots.computeIfAbsent(table, Snapshots::of);
    if (snapshot.isEmpty() || !Woven.isInForce(RepairMixedSnapshots.class)) {
      return originalName;
    }
    List<String> name = new ArrayList<>(originalName);
    name.add(snapshot);
    return name;
  }

  /** Reports the repair if the planning met two states of a table that Hive has one name for. */
  public void close() {
    CURRENT.set(outer);
    if (snapshots.values().stream().anyMatch(name -> !name.isEmpty()) && areMixed()) {
      Woven.acts(RepairMixedSnapshots.class);
    }
  }

  private boolean areMixed() {
    Map<String, String> firstSeen = new HashMap<>();
    for (Table table : snapshots.keySet()) {
      // A foreign key refers to the current rows.
      targetsOf(table.getForeignKeyInfo()).forEach(target -> firstSeen.put(target, ""));
    }
    for (Map.Entry<Table, String> use : snapshots.entrySet()) {
      String other = firstSeen.putIfAbsent(use.getKey().getFullyQualifiedName(), use.getValue());
      if (other != null && !other.equals(use.getValue())) {
        return true;
      }
    }
    return false;
  }

  private static List<String> targetsOf(@Nullable ForeignKeyInfo keys) {
    List<String> targets = new ArrayList<>();
    if (keys != null) {
      keys.getForeignKeys().values().stream()
          .flatMap(List::stream)
          .forEach(column -> targets.add(column.parentDatabaseName + "." + column.parentTableName));
    }
    return targets;
  }

  static final class QualifiedName {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This RelOptHiveTable table, @Advice.Return(readOnly = false) List<String> name) {
      name = nameOf(table.getHiveTableMD(), name);
    }
  }

  static final class Planning {
    @Advice.OnMethodEnter
    static SnapshotNames enter() {
      return open();
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter SnapshotNames names) {
      names.close();
    }
  }
}
