package io.propolis.hive.scope;

import io.propolis.api.Place;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.estimate.metastore.CurrentPlan;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.PrepareStatementAnalyzer;
import org.apache.hadoop.hive.ql.parse.RewriteSemanticAnalyzer;
import org.jspecify.annotations.Nullable;

/** The statements, and the parts of statements, that no rewrite may touch. Repairs do not ask. */
public final class RewriteScope {
  private static final String CHANGED_TABLE =
      "rewrites keep out: an UPDATE, DELETE or MERGE changes the table";

  private final CalcitePlanner planner;
  private final HiveConf conf;
  private final Context context;
  private final boolean definesView;
  private final Hints hints;
  private final NullPartitions nullPartitions;

  /** Judged only once a rule has found its shape, since it may cost a call to the metastore. */
  private @Nullable Verdict statement;

  /** The verdicts on the whole plans that passes start from. */
  private final Map<List<Object>, Verdict> plans = new HashMap<>();

  /** The tables whose virtual columns are read, as are those of a table that is being changed. */
  private Set<String> addressed = Collections.emptySet();

  private Set<String> viewSources = Collections.emptySet();
  private boolean viewsAreMatched;

  /** Takes {@code definesView} as true while a view is created or a materialized view rebuilt. */
  public RewriteScope(
      CalcitePlanner planner,
      HiveConf conf,
      Context context,
      CurrentPlan plan,
      boolean definesView) {
    this.planner = planner;
    this.conf = conf;
    this.context = context;
    this.definesView = definesView;
    this.nullPartitions = new NullPartitions(conf, plan);
    this.hints = new Hints(planner.getQB(), conf);
  }

  /** Hive has chosen its materialized views, so that no rewrite can defeat one any more. */
  public void viewsMatched() {
    viewsAreMatched = true;
  }

  /** Returns whether a rewrite at some place may replace a subtree of the plan, or why not. */
  public Verdict admits(Place place, RelNode plan, RelNode subtree) {
    if (statement == null) {
      statement = admitsStatement(plan);
    }
    return statement
        .and(() -> plans.computeIfAbsent(Arrays.asList(place, plan), it -> admitsPlan(place, plan)))
        .and(() -> ProtectedSubtrees.admit(subtree))
        .and(() -> admitsScans(subtree))
        // Hive's other rules trust a key whatever the setting, in the operators that we add too.
        .and(
            () ->
                conf.getBoolVar(HiveConf.ConfVars.HIVE_OPTIMIZE_CONSTRAINTS_JOIN)
                    || Plans.nodes(subtree).stream().noneMatch(RewriteScope::declaresKey),
            "rewrites keep out: a table has a RELY key, and hive.optimize.constraints.join is off")
        .and(() -> nullPartitions.admit(subtree));
  }

  private Verdict admitsPlan(Place place, RelNode plan) {
    return StrictPartitionFilter.admit(conf, plan).and(() -> LaterMoves.admit(place, plan));
  }

  private static boolean declaresKey(RelNode rel) {
    RelOptTable table = rel.getTable();
    return rel instanceof HiveTableScan
        && table != null
        && table.isKey(ImmutableBitSet.range(table.getRowType().getFieldCount()));
  }

  /** Also notes what {@link #admitsScans} must know of the statement. */
  private Verdict admitsStatement(RelNode plan) {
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
              .map(RewriteScope::nameOf)
              .collect(Collectors.toSet());
      if (!viewsAreMatched) {
        viewSources = new MaterializedViews(planner, conf).sourcesIn(plan);
      }
    }
    // Without its row ids, the changed table cannot be told from the others.
    return verdict.and(() -> !changesRows() || !addressed.isEmpty(), CHANGED_TABLE);
  }

  private Verdict admitsScans(RelNode subtree) {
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
