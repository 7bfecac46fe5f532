package io.propolis.rules.predicate;

import io.propolis.api.HiveRule;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import org.apache.calcite.plan.RelOptRuleOperand;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/** A rule that only adds implied filters, and so is correct whenever it finds one. */
abstract class DerivingRule extends HiveRule<DerivedFilters> {
  DerivingRule(RelOptRuleOperand operand, String summary) {
    super(operand, summary);
  }

  @Override
  protected final Verdict correct(DerivedFilters filters) {
    return Verdict.yes();
  }

  @Override
  protected final Verdict pays(DerivedFilters filters, Statistics statistics) {
    return filters.pays();
  }

  @Override
  protected final RelNode rewrite(DerivedFilters filters, RelBuilder builder) {
    return filters.result();
  }
}
