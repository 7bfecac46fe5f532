package io.propolis.cli.bench;

import io.propolis.cli.tpcds.ScaleFactor;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * The outcome of one workload.
 *
 * @param scale of the data; 1 in files that do not name it
 * @param changed whether the plugin changed its plan
 * @param rules the rules and repairs that acted
 * @param costs of the contenders that ran
 * @param agreement how close the rows are, unless there are problems
 * @param problems failures, warnings, and rows that differ from the first contender's
 */
record Result(
    String name,
    String group,
    double scale,
    boolean changed,
    List<String> rules,
    Map<Contender, Cost> costs,
    Agreement agreement,
    List<String> problems) {

  /** The ways in which contenders may differ, from the least to the most. */
  enum Agreement {
    EQUAL,
    /** A LIMIT let them return different rows, as SQL allows. */
    OTHER_TIES,
    /** Stock Hive is wrong. The plugin has the rows that its repairs alone give. */
    REPAIRED
  }

  Result {
    scale = scale == 0 ? 1 : scale;
  }

  /** Returns the name that reports show, which tells the results of different scales apart. */
  String title() {
    return withScale(name);
  }

  String groupTitle() {
    return withScale(group);
  }

  private String withScale(String text) {
    return scale == 1 ? text : text + " at scale " + new ScaleFactor(scale);
  }

  /** NaN if the contender did not run. With stock's very plan, the plugin has stock's figures. */
  double figure(Contender contender, ToDoubleFunction<Cost> figure) {
    boolean asStock = contender == Contender.PLUGIN && !changed && !costs.containsKey(contender);
    Cost cost = costs.get(asStock ? Contender.STOCK : contender);
    return cost == null ? Double.NaN : figure.applyAsDouble(cost);
  }

  double seconds(Contender contender) {
    return figure(contender, Cost::seconds);
  }

  /** How many times faster than stock Hive the contender was. */
  double speedUp(Contender contender) {
    return seconds(Contender.STOCK) / seconds(contender);
  }
}
