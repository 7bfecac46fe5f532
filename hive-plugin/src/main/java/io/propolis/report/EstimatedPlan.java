package io.propolis.report;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.lang3.StringUtils;

/** A plan as text, with each operator's estimated rows and the cost of it and all below it. */
final class EstimatedPlan {
  private static final double NANOS_PER_MILLI = 1e6;

  private EstimatedPlan() {}

  static List<String> linesOf(RelNode plan, Statistics statistics) {
    List<String> lines = new ArrayList<>();
    add(plan, "", statistics, new Costs(statistics), lines);
    return lines;
  }

  private static void add(
      RelNode rel, String indent, Statistics statistics, Costs costs, List<String> lines) {
    String operator = StringUtils.substringBefore(RelOptUtil.toString(rel), "\n").trim();
    String rows = format(statistics.rows(rel), "");
    String cost = format(costs.of(rel).map(nanos -> nanos / NANOS_PER_MILLI), " ms");
    lines.add(indent + operator + ": rows=" + rows + ", cost=" + cost);
    Plans.inputs(rel).forEach(input -> add(input, indent + "  ", statistics, costs, lines));
  }

  private static String format(Estimate estimate, String unit) {
    if (!estimate.isReal()) {
      return "unknown";
    }
    String low = round(estimate.low());
    String high = round(estimate.high());
    return round(estimate.value())
        + unit
        + (low.equals(high) ? "" : " (" + low + " to " + high + ")");
  }

  private static String round(double value) {
    return String.format(Locale.ROOT, "%.0f", value);
  }
}
