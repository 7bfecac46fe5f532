package io.propolis.rules.repair;

import io.propolis.rules.common.Calls;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** States a subquery's ORDER BY and LIMIT in terms of a row's number in a window. */
final class Limits {
  private Limits() {}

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

  /** Returns whether the limit keeps the row with a number, counted from 1. */
  static RexNode keeps(Sort sort, RexNode number) {
    Calls calls = new Calls(sort);
    long skipped = sort.offset == null ? 0 : RexLiteral.intValue(sort.offset);
    long last = skipped + RexLiteral.intValue(Objects.requireNonNull(sort.fetch));
    return calls.and(
        calls.call(">", number, calls.literal((int) skipped)),
        calls.call("<=", number, calls.literal((int) Math.min(last, Integer.MAX_VALUE))));
  }
}
