package io.propolis.hive.planner;

import io.propolis.api.Phase;
import io.propolis.estimate.metastore.PlanTables;
import java.util.Optional;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;

/**
 * The moments of {@code CalcitePlanner}'s work that Propolis sees. As they stand here, they do
 * nothing.
 */
public interface PlannerHooks {
  /** The hooks of a planning that Propolis takes no part in. */
  PlannerHooks IDLE = new PlannerHooks() {};

  /**
   * Matching views by their text is over. It removes subqueries too, from a plan that it discards.
   */
  default void afterViewsByText() {}

  /** Hive has derived the row type of an aggregate. Returns the type that it is to have. */
  default RelDataType rowType(Aggregate aggregate, RelDataType derived) {
    return derived;
  }

  /** Hive has derived what holds for an aggregate's rows. Returns what it is to believe. */
  default RelOptPredicateList predicates(Aggregate aggregate, RelOptPredicateList derived) {
    return derived;
  }

  default RelNode beforeSubqueries(RelNode plan) {
    return plan;
  }

  default RelNode beforePreJoin(RelNode plan) {
    return plan;
  }

  /** Hive is about to add a step with these rules to a program. Returns the rules to add. */
  default RelOptRule[] beforeStep(HepProgramBuilder program, RelOptRule[] rules) {
    return rules;
  }

  default RelNode afterPreJoin(RelNode plan) {
    return plan;
  }

  /** Join ordering or the post-join phase is about to start. */
  default RelNode before(Phase phase, RelNode plan) {
    return plan;
  }

  /** Returns the plan's tables if Hive is ordering its joins just now. */
  default Optional<PlanTables> whileOrderingJoins() {
    return Optional.empty();
  }

  default RelNode afterPostJoin(RelNode plan) {
    return plan;
  }

  /** Planning has ended with this plan. Returns the one that Hive is to translate. */
  default RelNode finished(RelNode plan) {
    return plan;
  }

  /** Planning is over, with or without a plan. */
  default void close() {}
}
