package io.propolis.rules.repair;

import io.propolis.rules.common.Expressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * The one comparison by which an EXISTS or IN reads the outer row beside its equalities. Some row
 * of a key passes it just if that key's least or greatest value does.
 */
final class Inequality {
  /** FROM and the other conjuncts. */
  final Subquery rest;

  /** The operand that the subquery's own columns give. */
  final RexNode own;

  private final RexCall call;

  private Inequality(Subquery rest, RexCall call, RexNode own) {
    this.rest = rest;
    this.call = call;
    this.own = own;
  }

  static Optional<Inequality> of(Subquery subquery) {
    boolean asksForAnyRow =
        subquery.call.isA(SqlKind.EXISTS)
            ? subquery.relevantChain().isEmpty()
            : subquery.member().isPresent();
    return subquery.where.stream()
        .filter(
            conjunct ->
                asksForAnyRow
                    && conjunct.isA(Expressions.COMPARISONS)
                    && !conjunct.isA(SqlKind.EQUALS))
        .flatMap(
            conjunct ->
                ((RexCall) conjunct)
                    .getOperands().stream()
                        .map(
                            own ->
                                new Inequality(
                                    subquery.without(conjunct), (RexCall) conjunct, own)))
        .filter(Inequality::isDecidedByExtremes)
        .findFirst();
  }

  private boolean isDecidedByExtremes() {
    RexNode outer = call.getOperands().get(1 - call.getOperands().indexOf(own));
    return OuterValues.isOne(outer)
        && !Expressions.columns(own).isEmpty()
        && Expressions.isMovable(own)
        && !Subquery.holdsSubquery(own)
        && Expressions.compareExactly(own.getType(), outer.getType())
        && new KeyedRows(rest).hasOwnKeys();
  }

  /** Names the aggregates of which one passes if any value does. */
  List<String> extremes() {
    if (call.isA(SqlKind.NOT_EQUALS)) {
      return Arrays.asList("min", "max");
    }
    boolean firstIsLess = call.isA(SqlKind.LESS_THAN) || call.isA(SqlKind.LESS_THAN_OR_EQUAL);
    return Collections.singletonList(
        firstIsLess == (call.getOperands().indexOf(own) == 0) ? "min" : "max");
  }

  /** Returns the comparison with another value in place of {@link #own}. */
  RexNode with(RexNode value) {
    List<RexNode> operands = new ArrayList<>(call.getOperands());
    operands.set(operands.indexOf(own), value);
    return call.clone(call.getType(), operands);
  }
}
