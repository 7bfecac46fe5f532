package io.propolis.hive.scope;

import io.propolis.api.Plans;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptMaterialization;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.common.TableName;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.lockmgr.HiveTxnManager;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveMaterializedViewsRegistry;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.views.HiveMaterializedViewUtils;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/** Finds the tables for which Hive may yet read a materialized view. */
final class MaterializedViews {
  private final CalcitePlanner planner;
  private final HiveConf conf;

  MaterializedViews(CalcitePlanner planner, HiveConf conf) {
    this.planner = planner;
    this.conf = conf;
  }

  static String nameOf(Table table) {
    return nameOf(table.getFullTableName());
  }

  private static String nameOf(TableName table) {
    return table.getNotEmptyDbTable().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the source tables of the views that are fresh enough, and may match a part of a plan.
   */
  Set<String> sourcesIn(RelNode plan) {
    Set<String> sources = new HashSet<>();
    List<RelOptHiveTable> tables =
        Plans.nodes(plan).stream()
            .map(RelNode::getTable)
            .filter(RelOptHiveTable.class::isInstance)
            .map(RelOptHiveTable.class::cast)
            .filter(table -> mayBeSource(table.getHiveTableMD()))
            .collect(Collectors.toList());
    if (tables.isEmpty()
        || planner.getQB().isCTAS()
        || !conf.getBoolVar(ConfVars.HIVE_MATERIALIZED_VIEW_ENABLE_AUTO_REWRITING)) {
      return sources;
    }
    Set<TableName> read =
        tables.stream()
            .map(it -> it.getHiveTableMD().getFullTableName())
            .collect(Collectors.toSet());
    Set<String> names = namesOf(read);
    // A view may have more tables than the query only where a foreign key leads to them.
    boolean hasForeignKey =
        tables.stream().anyMatch(it -> !it.getReferentialConstraints().isEmpty());
    try {
      for (Table view : views()) {
        Set<String> own = namesOf(view.getMVMetadata().getSourceTableNames());
        boolean fits = hasForeignKey ? !Collections.disjoint(names, own) : names.containsAll(own);
        if (fits && isFreshEnough(view, read)) {
          sources.addAll(own);
        }
      }
    } catch (HiveException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot examine the materialized views", e);
    }
    return sources;
  }

  private static boolean mayBeSource(Table table) {
    return AcidUtils.isTransactionalTable(table)
        || (table.isNonNative() && table.getStorageHandler().areSnapshotsSupported());
  }

  private static Set<String> namesOf(Set<TableName> tables) {
    return tables.stream().map(MaterializedViews::nameOf).collect(Collectors.toSet());
  }

  private List<Table> views() throws HiveException, ReflectiveOperationException {
    if (conf.getVar(ConfVars.HIVE_SERVER2_MATERIALIZED_VIEWS_REGISTRY_IMPL).equals("DUMMY")) {
      return planner.getDb().getAllMaterializedViewObjectsForRewriting();
    }
    Method registered =
        HiveMaterializedViewsRegistry.class.getDeclaredMethod("getRewritingMaterializedViews");
    registered.setAccessible(true);
    return ((List<?>) registered.invoke(HiveMaterializedViewsRegistry.get()))
        .stream()
            .map(view -> HiveMaterializedViewUtils.extractTable((RelOptMaterialization) view))
            .collect(Collectors.toList());
  }

  /** Asks what Hive will ask. A view of which it cannot tell keeps the benefit of the doubt. */
  private boolean isFreshEnough(Table view, Set<TableName> read) {
    try {
      return conf.getBoolVar(ConfVars.HIVE_MATERIALIZED_VIEW_REWRITING_INCREMENTAL)
          || !Boolean.TRUE.equals(isOutdated(view, read));
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  /** From Hive 4.1, the method takes the statement's snapshot as an argument. */
  private @Nullable Object isOutdated(Table view, Set<TableName> read)
      throws ReflectiveOperationException {
    QueryState state = planner.getQueryState();
    HiveTxnManager transactions =
        state.getTxnManager() == null ? SessionState.get().getTxnMgr() : state.getTxnManager();
    Method question =
        Arrays.stream(Hive.class.getMethods())
            .filter(method -> method.getName().equals("isOutdatedMaterializedView"))
            .filter(method -> method.getParameterTypes()[0] == Table.class)
            .findFirst()
            .orElseThrow(NoSuchMethodException::new);
    List<Object> arguments = new ArrayList<>(Arrays.asList(view, read, false));
    if (Arrays.asList(question.getParameterTypes()).contains(Supplier.class)) {
      Object snapshot = QueryState.class.getMethod("getValidTxnList").invoke(state);
      arguments.add((Supplier<?>) () -> snapshot);
    }
    arguments.add(transactions);
    return question.invoke(planner.getDb(), arguments.toArray());
  }
}
