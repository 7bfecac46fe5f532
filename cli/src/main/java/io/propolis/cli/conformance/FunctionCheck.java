package io.propolis.cli.conformance;

import io.propolis.api.plan.OwnOperator;
import io.propolis.hive.modes.Computation;
import io.propolis.hive.modes.Computations;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Computes calls in row mode and vectorized, inside this JVM, and compares the results. */
final class FunctionCheck {
  /** The constants that a function gets in all, over its signatures of mixed types. */
  private static final int MIXED_CONSTANTS = 400;

  private final HiveConf conf;
  private final HiveConf adapting;
  private final RowMode rowMode;
  private final Findings findings;
  private final boolean isRepaired;

  FunctionCheck(HiveConf conf, Findings findings) {
    this.conf = conf;
    this.findings = findings;
    isRepaired = OwnOperator.canRun(conf);
    adapting = adapting(conf);
    rowMode = new RowMode(conf);
  }

  /** Returns settings under which Hive gives every call to the adaptor. */
  static HiveConf adapting(HiveConf conf) {
    HiveConf adapting = new HiveConf(conf);
    adapting.setBoolean("hive.test.vectorized.adaptor.override", true);
    return adapting;
  }

  void check(String form) {
    List<Call> withVectorizedCode = new ArrayList<>();
    for (Call call : Calls.of(form)) {
      if (call.hasVectorizedCode()) {
        withVectorizedCode.add(call);
      } else {
        Stream.of(call.columns(), call.withConstants())
            .distinct()
            .forEach(operands -> check(call, List.of(operands), false));
      }
    }
    int constants = Math.max(1, MIXED_CONSTANTS / Math.max(1, withVectorizedCode.size()));
    for (Call call : withVectorizedCode) {
      boolean isMixed = call.types().stream().distinct().count() > 1;
      for (List<List<String>> shape : shapes(call, isMixed ? constants : Integer.MAX_VALUE)) {
        boolean isNative = call.hasVectorizedCode(shape.get(0));
        check(call, isNative ? shape : shape.subList(0, 1), isNative);
      }
    }
  }

  /**
   * Hive has a class for each mix of columns, computed operands and constants. Returns the operands
   * to try, by that mix.
   */
  private static List<List<List<String>>> shapes(Call call, int maxConstants) {
    List<String> columns = call.columns();
    List<List<List<String>>> shapes = new ArrayList<>(List.of(List.of(columns)));
    shapes.add(List.of(columns.stream().map(it -> "coalesce(%s, %s)".formatted(it, it)).toList()));
    for (int i = 0; columns.size() > 1 && i < columns.size(); i++) {
      List<String> constants = call.constants(i);
      List<List<String>> one = new ArrayList<>();
      List<List<String>> allButFirst = new ArrayList<>();
      int step = 1 + (constants.size() - 1) / maxConstants;
      int start =
          Math.floorMod(
              (call.form() + call.signature()).hashCode(), Math.min(step, constants.size()));
      for (int value = start; value < constants.size(); value += step) {
        List<String> operands = new ArrayList<>(columns);
        operands.set(i, constants.get(value));
        one.add(List.copyOf(operands));
        if (i > 0 && columns.size() > 2) {
          for (int other = 1; other < columns.size(); other++) {
            List<String> others = call.constants(other);
            operands.set(other, others.get((other == i ? value : value / 2) % others.size()));
          }
          allButFirst.add(operands);
        }
      }
      shapes.addAll(List.of(one, allButFirst));
    }
    return shapes.stream()
        .map(shape -> shape.stream().filter(operands -> isAffordable(call, operands)).toList())
        .filter(shape -> !shape.isEmpty())
        .toList();
  }

  private static boolean isAffordable(Call call, List<String> operands) {
    return IntStream.range(0, operands.size())
        .allMatch(i -> Calls.isAffordable(call, i, operands.get(i)));
  }

  /**
   * Tries all calls that the plugin takes to agree, and the others until one disagrees. Those it
   * may hand to the adaptor, which must then give what row mode gives.
   */
  private void check(Call call, List<List<String>> variants, boolean isNative) {
    boolean adapted = !isNative;
    for (List<String> operands : variants) {
      ExprNodeDesc expression = call.vectorizable(operands).orElse(null);
      List<Computation> doubts = expression == null ? List.of() : doubtsOf(expression);
      boolean guarded = !doubts.isEmpty();
      if (expression == null
          || (guarded && adapted && findings.hasGuarded(subjectOf(call), call.signature()))) {
        continue;
      }
      findings.count();
      Trial trial = new Trial(call, operands, expression, rowMode);
      trial.difference(conf).ifPresent(example -> add(call, example, guarded));
      if (guarded
          && !adapted
          && doubts.stream().allMatch(Computation.Adaptable.class::isInstance)) {
        adapted = true;
        trial.difference(adapting).ifPresent(it -> add(call, "by the adaptor, " + it, false));
      }
    }
  }

  private List<Computation> doubtsOf(ExprNodeDesc expression) {
    return Computations.of(expression).all().stream()
        .filter(it -> !(isRepaired && it.isRepaired()))
        .toList();
  }

  private String subjectOf(Call call) {
    return call.subject() + (isRepaired ? "" : " on LLAP");
  }

  private void add(Call call, String example, boolean guarded) {
    findings.add(new Disagreement(subjectOf(call), call.signature(), example, guarded));
  }
}
