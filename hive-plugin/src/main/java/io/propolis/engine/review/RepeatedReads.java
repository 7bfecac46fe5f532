package io.propolis.engine.review;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** Refuses a firing after which something that can differ between two reads is read more often. */
final class RepeatedReads {
  private RepeatedReads() {}

  /** Counts by name, since a rule may rebuild the operator that holds a call. */
  static Verdict ofVolatileParts(ReadCounts before, ReadCounts after) {
    Map<String, Double> old = tally(before);
    Map<String, Double> now = old.isEmpty() ? old : tally(after);
    return old.keySet().stream()
        .filter(part -> now.getOrDefault(part, 0.0) > old.getOrDefault(part, 0.0))
        .findFirst()
        .map(part -> Verdict.no(part + " could give another result when it is read again"))
        .orElse(Verdict.yes());
  }

  private static Map<String, Double> tally(ReadCounts uses) {
    Map<String, Double> counts = new TreeMap<>();
    for (RelNode rel : uses.operators()) {
      Hazards.volatileParts(rel).forEach(part -> counts.merge(part, uses.of(rel), Double::sum));
      for (RexNode expression : Plans.expressions(rel)) {
        Plans.parts(expression).stream()
            .filter(RepeatedReads::isAlwaysTrue)
            .forEach(unused -> counts.merge("rand()", -uses.of(rel), Double::sum));
      }
    }
    counts.values().removeIf(count -> count <= 0);
    return counts;
  }

  /** Recognises {@code rand() < 1}, by which a rule keeps Hive from folding a TRUE. */
  private static boolean isAlwaysTrue(RexNode part) {
    if (!part.isA(SqlKind.LESS_THAN)) {
      return false;
    }
    RexNode value = Plans.operands(part).get(0);
    RexNode bound = RexUtil.removeCast(Plans.operands(part).get(1));
    return value instanceof RexCall
        && ((RexCall) value).getOperator().getName().equalsIgnoreCase("rand")
        && bound instanceof RexLiteral
        && Double.valueOf(1).equals(((RexLiteral) bound).getValueAs(Double.class));
  }

  /** Counts by operator, since a sum in two stages is two sums, and still reads each row once. */
  static Verdict ofRowOrder(ReadCounts before, ReadCounts after) {
    return Verdict.require(
        before.operators().stream()
            .noneMatch(rel -> after.of(rel) > before.of(rel) && Hazards.dependsOnRowOrder(rel)),
        "an input that depends on the order of rows would be read twice");
  }
}
