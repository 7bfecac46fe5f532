package io.propolis.rules.repair;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.RuleGuard;
import io.propolis.rules.common.Expressions;
import io.propolis.rules.common.Subplans;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the NULL of a subtotal in a key that was filtered: {@code WHERE k = 1 GROUP BY ROLLUP (k)}.
 *
 * <p>Calcite takes what holds for a key below an aggregate to hold above it too, although a
 * grouping set that leaves the key out shows NULL there. Hive's rules then put the constant in the
 * key's place, or drop a later {@code k IS NOT NULL}. Above such an aggregate, this guard refuses a
 * proposal that touches a column of which Calcite claims to know anything. At worst, that leaves an
 * expression unfolded.
 */
public final class RepairSubtotalKey implements RuleGuard {
  @Override
  public String ticket() {
    return "";
  }

  @Override
  public String summary() {
    return "Keeps a subtotal's NULL in a grouping key that is filtered below the aggregate";
  }

  @Override
  public Phase phase() {
    return Phase.PPD;
  }

  @Override
  public boolean guards(RelOptRule rule) {
    return rule.getClass()
        .getName()
        .matches(".*(ReduceExpressionsRule|(Sort|Union|Aggregate)PullUpConstantsRule)(\\$.*)?");
  }

  @Override
  public boolean isRight(RelOptRuleCall call, RelNode proposal) {
    RelNode rel = call.rel(0);
    ImmutableBitSet doubtful = doubtfulColumns(rel, call.getMetadataQuery());
    if (doubtful.isEmpty()) {
      return true;
    }
    // An operator without expressions is matched only to pull constants through it.
    List<RexNode> parts = parts(rel);
    return !parts.isEmpty()
        && parts.stream()
            .filter(part -> doubtful.intersects(Expressions.columns(part)))
            .allMatch(parts(proposal)::contains);
  }

  private static List<RexNode> parts(RelNode rel) {
    return Plans.expressions(rel).stream()
        .flatMap(expression -> RelOptUtil.conjunctions(expression).stream())
        .collect(Collectors.toList());
  }

  /** Returns the input columns whose facts may have come up through a subtotal. */
  private static ImmutableBitSet doubtfulColumns(RelNode rel, RelMetadataQuery metadata) {
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    int offset = 0;
    for (RelNode input : rel.getInputs()) {
      if (Plans.nodes(input).stream().anyMatch(below -> blanksKnownKey(below, metadata))) {
        columns.addAll(knownColumns(input, metadata).shift(offset));
      }
      offset += Subplans.width(input);
    }
    return columns.build();
  }

  private static boolean blanksKnownKey(RelNode rel, RelMetadataQuery metadata) {
    if (!(rel instanceof Aggregate) || Aggregate.isSimple((Aggregate) rel)) {
      return false;
    }
    Aggregate aggregate = (Aggregate) rel;
    ImmutableBitSet known =
        knownColumns(aggregate.getInput(), metadata).intersect(aggregate.getGroupSet());
    return !aggregate.getGroupSets().stream().allMatch(set -> set.contains(known));
  }

  private static ImmutableBitSet knownColumns(RelNode rel, RelMetadataQuery metadata) {
    return Expressions.columns(metadata.getPulledUpPredicates(rel).pulledUpPredicates);
  }
}
