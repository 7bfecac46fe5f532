package io.propolis.weave;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/** The part that the woven rules take in one planning: their edits and their stand-ins. */
public final class WovenSteps {
  private final Current statement;
  private final List<Woven> rules;

  public WovenSteps(Current statement) {
    this.statement = statement;
    rules =
        statement.gate().entriesOn(Woven.class).stream()
            .map(entry -> (Woven) entry.rule())
            .collect(Collectors.toList());
  }

  /** Returns the plan as the edits of a place leave it. */
  public RelNode edit(Place place, RelNode plan) {
    RelNode current = plan;
    for (Woven rule : rules) {
      if (rule.places().contains(place) && rule.isOn(statement.gate())) {
        current = edit(rule, current);
      }
    }
    return current;
  }

  private RelNode edit(Woven rule, RelNode plan) {
    try {
      RelNode edited = Plans.editBottomUp(plan, rule::edit);
      return !edited.equals(Plans.unwrap(plan)) && Woven.acts(rule.getClass()) ? edited : plan;
    } catch (RuntimeException | Error e) {
      rule.failed(statement, e);
      return plan;
    }
  }

  /** Returns one of Hive's rules, behind those that stand in for it. */
  public RelOptRule standIn(Phase phase, RelOptRule original) {
    RelOptRule current = original;
    for (Woven rule : rules) {
      current = rule.standIn(phase, current);
    }
    return current;
  }
}
