package io.propolis.hive.planner;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.engine.Host;
import io.propolis.engine.Pipeline;
import io.propolis.engine.settings.Settings;
import io.propolis.estimate.metastore.PlanTables;
import io.propolis.estimate.metastore.Sampler;
import io.propolis.hive.joins.PlannedJoins;
import io.propolis.hive.joins.SharedJoins;
import io.propolis.hive.scope.RewriteScope;
import io.propolis.hive.statement.Statement;
import io.propolis.hive.statement.UnionBarrier;
import io.propolis.report.Report;
import io.propolis.weave.Current.Slot;
import io.propolis.weave.Installer;
import io.propolis.weave.PhaseLayout;
import io.propolis.weave.WovenSteps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code CalcitePlanner}: follows it from phase to phase, and runs the passes in
 * between.
 */
public final class Planning implements PlannerHooks, Host {
  private static final Slot<PlannerHooks> CURRENT = new Slot<>(PlannerHooks.class);

  private final Pipeline pipeline;
  private final WovenSteps woven;
  private final Report report;
  private final RewriteScope scope;
  private final PlanTables tables;
  private final Statement statement;
  private final CalcitePlanner planner;

  /** Whether the statement is bound to the thread for this planning alone. */
  private final boolean ownsStatement;

  /** The phase that Hive's plan is in. All places before it have been run. */
  private Phase phase = Phase.SUBQUERIES;

  /** The phase of the latest step of the pre-join program, while Hive is assembling that. */
  private @Nullable Phase assembling;

  private List<RelOptRule> pushDownRules = Collections.emptyList();
  private @Nullable RelNode first;
  private boolean inPasses;
  private boolean viewsByTextDone;
  private boolean writtenWithGroupingSets;

  private Planning(
      CalcitePlanner planner,
      Report report,
      RewriteScope scope,
      PlanTables tables,
      Statement statement) {
    this.statement = statement;
    this.planner = planner;
    this.report = report;
    this.scope = scope;
    this.tables = tables;
    this.pipeline = new Pipeline(statement.gate(), this, report);
    this.woven = new WovenSteps(statement);
    ownsStatement = !Statement.current().isPresent();
    statement.bind();
  }

  /** Returns the hooks of the planning that this thread is in. */
  public static PlannerHooks current() {
    PlannerHooks hooks = CURRENT.get();
    return hooks == null ? IDLE : hooks;
  }

  /**
   * Starts a planning on this thread, and returns the one that it interrupts, for {@link #close}.
   */
  public static PlannerHooks open(
      CalcitePlanner planner,
      HiveConf conf,
      Context context,
      Map<String, PrunedPartitionList> partitions,
      boolean definesView) {
    PlannerHooks outer = current();
    PlannerHooks hooks = IDLE;
    if (Installer.isActive()) {
      // The registry of materialized views plans their definitions outside any statement.
      Statement statement = Statement.current().orElseGet(() -> new Statement(conf));
      if (!statement.gate().isOff()) {
        Report report = statement.startReport(planner, isExplainCbo(context));
        PlanTables tables = new PlanTables(conf, context, partitions, samplerOf(statement));
        RewriteScope scope = new RewriteScope(planner, conf, context, tables.plan(), definesView);
        hooks = new Planning(planner, report, scope, tables, statement);
      }
    }
    CURRENT.set(hooks);
    return outer;
  }

  /** Returns the statement's sampler, which reads nothing on a Hive that it does not fit. */
  public static Sampler samplerOf(Statement statement) {
    return Installer.installed().containsKey(Sampling.class)
        ? Sampling.samplerOf(statement)
        : Sampler.NONE;
  }

  /**
   * Estimates must not replace Hive's statistics at any other time: earlier phases remove filters
   * that the statistics prove true or false, and EXPLAIN prints the statistics afterwards.
   */
  @Override
  public Optional<PlanTables> whileOrderingJoins() {
    return phase == Phase.JOIN_ORDER && !inPasses ? Optional.of(tables) : Optional.empty();
  }

  private static boolean isExplainCbo(Context context) {
    return context.isExplainPlan()
        && context.getExplainConfig() != null
        && context.getExplainConfig().isCbo();
  }

  /** Ends this thread's planning, with its plan or, after a failure, with none. */
  public static @Nullable RelNode close(PlannerHooks outer, @Nullable RelNode plan) {
    PlannerHooks ending = current();
    CURRENT.set(outer);
    try {
      return plan == null ? null : ending.finished(plan);
    } finally {
      ending.close();
    }
  }

  @Override
  public void afterViewsByText() {
    viewsByTextDone = true;
  }

  /** Leaves alone the grouping sets by which Hive counts distinct values in other queries. */
  @Override
  public RelDataType rowType(Aggregate aggregate, RelDataType derived) {
    // Aggregate.isSimple would throw on the duplicate sets of a proposal that is yet to be refused.
    if (aggregate.getGroupSets().size() == 1) {
      return derived;
    }
    writtenWithGroupingSets |= phase == Phase.SUBQUERIES;
    return writtenWithGroupingSets ? pipeline.rowType(aggregate, derived) : derived;
  }

  @Override
  public RelOptPredicateList predicates(Aggregate aggregate, RelOptPredicateList derived) {
    if (aggregate.getGroupSets().size() == 1
        || !writtenWithGroupingSets
        || (first != null && !pipeline.hasRewritten() && !SubtotalKeys.mayMatter(derived, first))) {
      return derived;
    }
    List<RexNode> kept = pipeline.predicates(aggregate, derived.pulledUpPredicates);
    return kept.equals(derived.pulledUpPredicates)
        ? derived
        : RelOptPredicateList.of(aggregate.getCluster().getRexBuilder(), kept);
  }

  @Override
  public RelNode beforeSubqueries(RelNode plan) {
    if (!viewsByTextDone) {
      return plan;
    }
    first = plan;
    report.started(plan);
    return run(Place.before(Phase.SUBQUERIES), plan);
  }

  /** Called again for a plan that was rewritten to use a view. */
  @Override
  public RelNode beforePreJoin(RelNode plan) {
    assembling = Phase.SET_OPS;
    if (phase == Phase.SUBQUERIES) {
      return before(Phase.SET_OPS, plan);
    }
    scope.viewsMatched();
    report.phaseFinished(phase, plan);
    phase = Phase.SET_OPS;
    return run(Place.before(phase), plan);
  }

  @Override
  public RelOptRule[] beforeStep(HepProgramBuilder program, RelOptRule[] rules) {
    Phase stepPhase = phase;
    if (assembling != null) {
      stepPhase =
          PhaseLayout.phaseOf(Arrays.stream(rules).map(rule -> rule.getClass().getName()))
              .orElse(assembling);
      if (stepPhase != assembling) {
        Checkpoint.addTo(program, stepPhase);
        assembling = stepPhase;
      }
    }
    Phase step = stepPhase;
    List<RelOptRule> guarded = new ArrayList<>(Arrays.asList(rules));
    guarded.replaceAll(rule -> pipeline.guard(step, rule));
    if (step == Phase.PPD) {
      pushDownRules = guarded;
    }
    return guarded.stream().map(rule -> woven.standIn(step, rule)).toArray(RelOptRule[]::new);
  }

  @Override
  public RelNode afterPreJoin(RelNode plan) {
    assembling = null;
    return before(Phase.MATERIALIZED_VIEWS, plan);
  }

  /** Leaves the current phase, goes through any that Hive skips or lacks, and enters the next. */
  @Override
  public RelNode before(Phase next, RelNode plan) {
    RelNode current = plan;
    while (phase.compareTo(next) < 0) {
      current = leave(current);
      phase = EnumSet.range(phase, next).stream().skip(1).findFirst().orElse(next);
      current = run(Place.before(phase), current);
    }
    return current;
  }

  @Override
  public RelNode afterPostJoin(RelNode plan) {
    return leave(plan);
  }

  private RelNode run(Place place, RelNode plan) {
    if (place.compareTo(Place.after(Phase.MATERIALIZED_VIEWS)) >= 0) {
      scope.viewsMatched();
    }
    tables.reach(place, plan);
    inPasses = true;
    try {
      return woven.edit(place, pipeline.run(place, plan));
    } finally {
      inPasses = false;
    }
  }

  private RelNode leave(RelNode plan) {
    RelNode current = phase.isPropolis() ? run(Place.in(phase), plan) : plan;
    report.phaseFinished(phase, current);
    return run(Place.after(phase), current);
  }

  @Override
  public RelNode finished(RelNode plan) {
    RelNode last = first == null ? plan : statement.planned(planner, first, plan, pipeline);
    report.finished(last);
    if (statement.settings().explain() == Settings.Detail.ESTIMATES
        && isExplainCbo(planner.getCtx())) {
      report.showEstimates(last, statistics());
    }
    PlannedJoins.in(statement)
        .add(
            planner,
            last,
            tables.statistics(),
            join -> scope.admits(Place.after(Phase.POST_JOIN), plan, join).holds());
    return last;
  }

  @Override
  public void close() {
    if (ownsStatement) {
      Statement.unbind();
    }
  }

  @Override
  public Verdict admitsRewrite(Place place, RelNode plan, RelNode subtree) {
    return scope.admits(place, plan, subtree);
  }

  @Override
  public boolean wouldShuffleUnion(RelNode plan, RelNode operator) {
    return UnionBarrier.wouldShuffle(planner, plan, operator);
  }

  @Override
  public boolean sharesWork() {
    return SharedJoins.arePossible(statement);
  }

  @Override
  public List<RelOptRule> pushDownRules() {
    return pushDownRules;
  }

  @Override
  public HiveConf conf() {
    return statement.conf();
  }

  @Override
  public Statistics statistics() {
    return tables.statistics();
  }
}
