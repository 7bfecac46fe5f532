package io.propolis.hive;

import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptMaterialization;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveMaterializedViewsRegistry;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.views.HiveMaterializedViewUtils;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.PrepareStatementAnalyzer;
import org.apache.hadoop.hive.ql.parse.QB;
import org.apache.hadoop.hive.ql.parse.QBExpr;
import org.apache.hadoop.hive.ql.parse.RewriteSemanticAnalyzer;
import org.jspecify.annotations.Nullable;

/** The statements that no rewrite may touch. Repairs do not ask. */
final class KeepOut {
  private final CalcitePlanner planner;
  private final HiveConf conf;
  private final Context context;
  private final boolean definesView;

  /** Takes {@code definesView} as true while a view is created or a materialized view rebuilt. */
  KeepOut(CalcitePlanner planner, HiveConf conf, Context context, boolean definesView) {
    this.planner = planner;
    this.conf = conf;
    this.context = context;
    this.definesView = definesView;
  }

  Verdict admitsRewrites(RelNode plan) {
    QB qb = planner.getQB();
    return Verdict.require(
            !definesView && !qb.isMaterializedView() && !context.isLoadingMaterializedView(),
            "rewrites keep out: the statement defines or maintains a view")
        .and(() -> !changesRows(), "rewrites keep out: the statement is an UPDATE, DELETE or MERGE")
        // Hive cannot EXECUTE every plan that it can PREPARE: one with a join, for one.
        .and(
            () -> !(planner instanceof PrepareStatementAnalyzer),
            "rewrites keep out: the statement is prepared")
        .and(() -> !hasHints(qb), "rewrites keep out: the statement has hints")
        .and(
            () -> !VirtualColumns.areReadBy(plan),
            "rewrites keep out: the query reads virtual columns")
        .and(
            () -> qb.isCTAS() || !viewMayAnswer(plan),
            "rewrites keep out: a materialized view may answer the query");
  }

  private boolean changesRows() {
    return planner instanceof RewriteSemanticAnalyzer || context.getIsUpdateDeleteMerge();
  }

  private static boolean hasHints(QB qb) {
    return qb.getParseInfo().getHints() != null
        || qb.getSubqAliases().stream().map(qb::getSubqForAlias).anyMatch(KeepOut::hasHints);
  }

  private static boolean hasHints(@Nullable QBExpr query) {
    return query != null
        && ((query.getQB() != null && hasHints(query.getQB()))
            || hasHints(query.getQBExpr1())
            || hasHints(query.getQBExpr2()));
  }

  /**
   * Views match after the pre-join phases, so all that is known here is whether they share a table.
   */
  private boolean viewMayAnswer(RelNode plan) {
    if (!conf.getBoolVar(ConfVars.HIVE_MATERIALIZED_VIEW_ENABLE_AUTO_REWRITING)) {
      return false;
    }
    Set<String> tables =
        Plans.nodes(plan).stream()
            .filter(rel -> rel.getTable() instanceof RelOptHiveTable)
            .map(rel -> ((RelOptHiveTable) rel.getTable()).getHiveTableMD())
            .filter(table -> AcidUtils.isTransactionalTable(table) || table.isNonNative())
            .map(table -> table.getFullyQualifiedName().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return !tables.isEmpty()
        && views().stream()
            .flatMap(view -> view.getMVMetadata().getSourceTableNames().stream())
            .anyMatch(
                source -> tables.contains(source.getNotEmptyDbTable().toLowerCase(Locale.ROOT)));
  }

  private List<Table> views() {
    try {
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
    } catch (HiveException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot list the materialized views", e);
    }
  }
}
