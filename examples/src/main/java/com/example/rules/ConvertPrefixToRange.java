package com.example.rules;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Verdict;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.tools.RelBuilder;

/** Turns {@code s LIKE 'ab%'} into {@code s >= 'ab' AND s < 'ac'}, by which ORC can skip rows. */
public final class ConvertPrefixToRange extends HiveRule<Like> {
  public ConvertPrefixToRange() {
    super(Patterns.any(Filter.class), "Turns LIKE 'prefix%' into a range that files can skip by");
  }

  /** Every LIKE is a candidate, so that one that is declined does not hide the next. */
  @Override
  protected List<Like> matchAll(RelOptRuleCall call) {
    Filter filter = call.rel(0);
    return RelOptUtil.conjunctions(filter.getCondition()).stream()
        .flatMap(conjunct -> Like.of(filter, conjunct).stream())
        .toList();
  }

  @Override
  protected Verdict correct(Like like) {
    return Verdict.require(like.pattern().matches("[A-Za-z0-9]+%"), "not a plain prefix")
        .and(like::isOnString, "not a STRING, so trailing spaces may not count");
  }

  @Override
  protected RelNode rewrite(Like like, RelBuilder builder) {
    String prefix = like.pattern().replace("%", "");
    int last = prefix.length() - 1;
    String next = prefix.substring(0, last) + (char) (prefix.charAt(last) + 1);
    return like.replaceWith(
        builder.and(
            builder.greaterThanOrEqual(like.column(), like.literal(prefix)),
            builder.lessThan(like.column(), like.literal(next))));
  }
}
