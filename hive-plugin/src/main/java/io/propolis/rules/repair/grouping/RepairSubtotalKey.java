package io.propolis.rules.repair.grouping;

import io.propolis.api.Phase;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.Expressions;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the NULL of a subtotal in a key that cannot be NULL below the aggregate, as in {@code WHERE
 * k = 1 GROUP BY ROLLUP (k)}.
 *
 * <p>Calcite takes what holds for a key below an aggregate to hold above it too, although a
 * grouping set that leaves the key out shows NULL there. Hive's rules then put the constant in the
 * key's place, or drop a later {@code k IS NOT NULL}. This guard withholds those facts, from
 * whichever rule asks.
 *
 * <p>Hive also keeps a key's NOT NULL type, which a literal has as well as a constrained column, so
 * {@code coalesce(k, 'all')} becomes {@code k}. The guard makes such a key nullable.
 */
public final class RepairSubtotalKey extends RepairGuard {
  /** Creates the guard. */
  public RepairSubtotalKey() {
    super(
        Phase.PPD,
        rule -> false,
        "Keeps a subtotal's NULL in a grouping key that is filtered, constant or NOT NULL");
  }

  @Override
  public List<RexNode> predicates(Aggregate aggregate, List<RexNode> pulledUp) {
    return pulledUp.stream()
        .filter(
            fact ->
                Expressions.columns(fact).asList().stream()
                    .noneMatch(key -> isBlanked(aggregate, key)))
        // That the input is empty says nothing of the grand total.
        .filter(
            fact ->
                !Expressions.columns(fact).isEmpty()
                    || !aggregate.getGroupSets().contains(ImmutableBitSet.of()))
        .collect(Collectors.toList());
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
}
