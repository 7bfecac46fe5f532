package io.propolis.rules.repair;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.RuleGuard;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the NULL of a subtotal in a key that cannot be NULL below the aggregate, as in {@code WHERE
 * k = 1 GROUP BY ROLLUP (k)}.
 *
 * <p>Calcite takes what holds for a key below an aggregate to hold above it too, although a
 * grouping set that leaves the key out shows NULL there. Hive's rules then put the constant in the
 * key's place, or drop a later {@code k IS NOT NULL}. Above such an aggregate, this guard refuses a
 * proposal that touches a column of which Calcite claims to know anything. At worst, that leaves an
 * expression unfolded.
 *
 * <p>Hive also keeps a key's NOT NULL type, which a literal has as well as a constrained column, so
 * {@code coalesce(k, 'all')} becomes {@code k}. The guard makes such a key nullable.
 */
public final class RepairSubtotalKey implements RuleGuard {
  @Override
  public String summary() {
    return "Keeps a subtotal's NULL in a grouping key that is filtered, constant or NOT NULL";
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
            .filter(part -> !isForOneSet(part, Plans.input(rel, 0)))
            .allMatch(parts(proposal)::contains);
  }

  @Override
  public RelDataType rowType(Aggregate aggregate, RelDataType derived) {
    RelDataTypeFactory types = aggregate.getCluster().getTypeFactory();
    RelDataTypeFactory.Builder row = types.builder();
    for (RelDataTypeField field : derived.getFieldList()) {
      row.add(
          field.getName(),
          isBlanked(aggregate, field.getIndex())
              ? types.createTypeWithNullability(field.getType(), true)
              : field.getType());
    }
    return row.build();
  }

  private static boolean isBlanked(Aggregate aggregate, int column) {
    return column < aggregate.getGroupCount()
        && !aggregate.getGroupSets().stream()
            .allMatch(set -> set.get(aggregate.getGroupSet().nth(column)));
  }

  /**
   * Recognises {@code CASE WHEN GROUPING__ID = n AND ... THEN ... END} over keys of that set, which
   * is how Hive computes several DISTINCT counts. It never reads a subtotal's NULL.
   */
  private static boolean isForOneSet(RexNode part, RelNode input) {
    if (!(input instanceof Aggregate && part.isA(SqlKind.CASE))) {
      return false;
    }
    List<RexNode> operands = ((RexCall) part).getOperands();
    RexNode first = RelOptUtil.conjunctions(operands.get(0)).stream().findFirst().orElse(part);
    if (operands.size() != 3 || !RexUtil.isNull(operands.get(2)) || !first.isA(SqlKind.EQUALS)) {
      return false;
    }
    Aggregate aggregate = (Aggregate) input;
    List<RexNode> test = ((RexCall) first).getOperands();
    if (!isGroupingId(test.get(0), aggregate) || !(test.get(1) instanceof RexLiteral)) {
      return false;
    }
    Long id = ((RexLiteral) test.get(1)).getValueAs(Long.class);
    ImmutableBitSet keys = ImmutableBitSet.range(aggregate.getGroupCount());
    long withoutReadKeys = AggregateCalls.idOfSet(keys.except(Expressions.columns(part)), keys);
    return id != null && (id & withoutReadKeys) == 0;
  }

  private static boolean isGroupingId(RexNode value, Aggregate aggregate) {
    int call =
        value instanceof RexInputRef
            ? ((RexInputRef) value).getIndex() - aggregate.getGroupCount()
            : -1;
    return call >= 0 && AggregateCalls.isGroupingId(aggregate.getAggCallList().get(call));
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
