package io.propolis.hive.scope;

import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.PrepareStatementAnalyzer;
import org.apache.hadoop.hive.ql.parse.RewriteSemanticAnalyzer;

/** The statements, and the parts of statements, that no rewrite may touch. Repairs do not ask. */
public final class KeepOut {
  private static final String CHANGED_TABLE =
      "rewrites keep out: an UPDATE, DELETE or MERGE changes the table";

  private final CalcitePlanner planner;
  private final HiveConf conf;
  private final Context context;
  private final boolean definesView;
  private final Hints hints;

  /** The tables whose virtual columns are read, as are those of a table that is being changed. */
  private Set<String> addressed = Collections.emptySet();

  private Set<String> viewSources = Collections.emptySet();
  private boolean viewsAreMatched;

  /** Takes {@code definesView} as true while a view is created or a materialized view rebuilt. */
  public KeepOut(CalcitePlanner planner, HiveConf conf, Context context, boolean definesView) {
    this.planner = planner;
    this.conf = conf;
    this.context = context;
    this.definesView = definesView;
    this.hints = new Hints(planner.getQB(), conf);
  }

  /** Hive has chosen its materialized views, so that no rewrite can defeat one any more. */
  public void viewsMatched() {
    viewsAreMatched = true;
  }

  /** Judges the statement, and notes what {@link #admits} must know of it. */
  public Verdict admitsRewrites(RelNode plan) {
    Verdict verdict =
        Verdict.require(
                !definesView
                    && !planner.getQB().isMaterializedView()
                    && !context.isLoadingMaterializedView(),
                "rewrites keep out: the statement defines or maintains a view")
            // Hive cannot EXECUTE every plan that it can PREPARE: one with a join, for one.
            .and(
                () -> !(planner instanceof PrepareStatementAnalyzer),
                "rewrites keep out: the statement is prepared")
            .and(
                () -> !hints.bindStatement(),
                "rewrites keep out: Hive obeys the statement's hints");
    if (verdict.holds()) {
      addressed =
          VirtualColumns.scansReadBy(plan).stream()
              .map(KeepOut::nameOf)
              .collect(Collectors.toSet());
      if (!viewsAreMatched) {
        viewSources = new MaterializedViews(planner, conf).sourcesIn(plan);
      }
    }
    // Without its row ids, the changed table cannot be told from the others.
    return verdict.and(() -> !changesRows() || !addressed.isEmpty(), CHANGED_TABLE);
  }

  /** Judges a part of a statement that {@link #admitsRewrites}. */
  public Verdict admits(RelNode subtree) {
    return Plans.nodes(subtree).stream()
        .filter(HiveTableScan.class::isInstance)
        .map(scan -> admitsScan((HiveTableScan) scan))
        .filter(verdict -> !verdict.holds())
        .findFirst()
        .orElse(Verdict.yes());
  }

  private Verdict admitsScan(HiveTableScan scan) {
    return Verdict.require(
            !addressed.contains(nameOf(scan)),
            changesRows() ? CHANGED_TABLE : "rewrites keep out: the query reads virtual columns")
        .and(() -> !hints.name(scan), "rewrites keep out: hints name a table below")
        .and(
            () -> viewsAreMatched || !viewSources.contains(nameOf(scan)),
            "rewrites keep out: a materialized view may answer the query");
  }

  private static String nameOf(HiveTableScan scan) {
    return MaterializedViews.nameOf(((RelOptHiveTable) scan.getTable()).getHiveTableMD());
  }

  private boolean changesRows() {
    return planner instanceof RewriteSemanticAnalyzer || context.getIsUpdateDeleteMerge();
  }
}
