package io.propolis.rules.repair.subquery;

import io.propolis.api.plan.Calls;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Numbers rows in a window, and states a subquery's ORDER BY and LIMIT by those numbers. */
final class Numbering {
  private Numbering() {}

  /** Returns the number of each of some rows within its partition. */
  static RexNode rowNumber(RelNode rows, List<RexNode> partition, List<RexFieldCollation> order) {
    Calls calls = new Calls(rows);
    RexNode number = calls.ranking("row_number", partition, order);
    boolean carriesInterval =
        RelOptUtil.getFieldTypeList(rows.getRowType()).stream().anyMatch(SqlTypeUtil::isInterval);
    // A vectorized window fails on an interval, even one that it only passes on.
    return carriesInterval ? calls.call("*", number, oneInRowMode(rows, partition, order)) : number;
  }

  /** Returns 1, by a function that keeps Hive from vectorizing the window. */
  static RexNode oneInRowMode(
      RelNode rows, List<RexNode> partition, List<RexFieldCollation> order) {
    Calls calls = new Calls(rows);
    return calls.ranking("ntile", partition, order, calls.literal(1));
  }

  /** Adds keys to the partition of each window in an expression. */
  static RexNode partitioned(RelNode rows, RexNode expression, List<RexNode> keys) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitOver(RexOver over) {
            RexWindow window = over.getWindow();
            List<RexNode> partition = new ArrayList<>(window.partitionKeys);
            partition.removeIf(RexLiteral.class::isInstance);
            partition.addAll(keys);
            return rows.getCluster()
                .getRexBuilder()
                .makeOver(
                    over.getType(),
                    over.getAggOperator(),
                    over.getOperands(),
                    partition,
                    window.orderKeys,
                    window.getLowerBound(),
                    window.getUpperBound(),
                    window.isRows(),
                    /* allowPartial= */ true,
                    /* nullWhenCountZero= */ false,
                    over.isDistinct(),
                    over.ignoreNulls());
          }
        });
  }

  /** Returns the order as that of a window over rows with these columns. */
  static List<RexFieldCollation> order(Sort sort, List<RexNode> columns) {
    List<RexFieldCollation> order = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      Set<SqlKind> flags = EnumSet.noneOf(SqlKind.class);
      if (key.getDirection().isDescending()) {
        flags.add(SqlKind.DESCENDING);
      }
      boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
      flags.add(nullsFirst ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST);
      order.add(new RexFieldCollation(columns.get(key.getFieldIndex()), flags));
    }
    return order;
  }

  /** Returns whether an operator has a LIMIT or an OFFSET. */
  static boolean isLimit(RelNode rel) {
    return rel instanceof Sort && (((Sort) rel).fetch != null || ((Sort) rel).offset != null);
  }

  /** Returns whether the limit keeps the row with a number, counted from 1. */
  static RexNode keeps(Sort sort, RexNode number) {
    Calls calls = new Calls(sort);
    long skipped = sort.offset == null ? 0 : RexLiteral.intValue(sort.offset);
    long last = sort.fetch == null ? Integer.MAX_VALUE : skipped + RexLiteral.intValue(sort.fetch);
    return calls.and(
        calls.call(">", number, calls.literal((int) skipped)),
        calls.call("<=", number, calls.literal((int) Math.min(last, Integer.MAX_VALUE))));
  }
}
