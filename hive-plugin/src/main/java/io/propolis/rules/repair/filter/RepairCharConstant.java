package io.propolis.rules.repair.filter;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.Portable;
import io.propolis.api.RepairGuard;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.commons.lang3.StringUtils;

/**
 * Keeps the rows of {@code x.c = 'a' AND y.c IN ('a', 'b')} over a join on a CHAR column.
 *
 * <p>Hive casts such a constant to the column's type. Calcite folds that cast to a padded string,
 * and Hive's executor to one without padding. Where the two meet they are taken for different
 * values. So no input may be proven empty while it has one value in two spellings.
 */
public final class RepairCharConstant extends RepairGuard {
  /** Creates the guard. */
  public RepairCharConstant() {
    super(Phase.PPD, rule -> true, "Keeps a CHAR constant from contradicting its padded self");
  }

  @Override
  public String brokenIn() {
    return "4.1";
  }

  @Override
  public boolean isRight(RelOptRuleCall call, RelNode proposal) {
    RelNode before = call.rel(0);
    return !dropsAllRows(proposal) || dropsAllRows(before) || !hasTwoSpellings(before);
  }

  /** A rule that pushes a filter leaves it, or what has become of it, one operator down. */
  private static boolean dropsAllRows(RelNode rel) {
    return isEmpty(Plans.unwrap(rel))
        || Plans.inputs(rel).stream().anyMatch(RepairCharConstant::isEmpty);
  }

  private static boolean isEmpty(RelNode rel) {
    return (rel instanceof Values && Values.isEmpty((Values) rel))
        || (!(rel instanceof Project)
            && Plans.expressions(rel).stream().anyMatch(RexNode::isAlwaysFalse));
  }

  private static boolean hasTwoSpellings(RelNode plan) {
    RexBuilder rexBuilder = plan.getCluster().getRexBuilder();
    Set<String> padded = new HashSet<>();
    Set<String> stripped = new HashSet<>();
    for (RelNode rel : Plans.nodes(plan)) {
      for (RexNode expression : Plans.expressions(rel)) {
        for (RexNode part : Plans.parts(expression)) {
          textOf(part).ifPresent(text -> (text.endsWith(" ") ? padded : stripped).add(strip(text)));
          if (part.isA(SqlKind.CAST)) {
            // The executor may yet strip it.
            textOf(Plans.operands(part).get(0)).ifPresent(text -> stripped.add(strip(text)));
          } else if (Portable.isSearch(part)) {
            // Its values are padded, until it is spelled out.
            int length = Plans.operands(part).get(0).getType().getPrecision();
            Plans.parts(Portable.expandSearch(rexBuilder, part))
                .forEach(
                    it ->
                        textOf(it)
                            .map(RepairCharConstant::strip)
                            .filter(text -> text.length() < length)
                            .ifPresent(padded::add));
          }
        }
      }
    }
    return padded.stream().anyMatch(stripped::contains);
  }

  private static String strip(String text) {
    return StringUtils.stripEnd(text, " ");
  }

  private static Optional<String> textOf(RexNode value) {
    return value instanceof RexLiteral
            && ((RexLiteral) value).getTypeName() == SqlTypeName.CHAR
            && value.getType().getSqlTypeName() == SqlTypeName.CHAR
        ? Optional.ofNullable(((RexLiteral) value).getValueAs(String.class))
        : Optional.empty();
  }
}
