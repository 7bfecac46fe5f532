package io.propolis.cli.conformance;

import io.propolis.cli.conformance.VectorMode.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** One expression on the edge values of its columns, with what row mode makes of them. */
final class Trial {
  /** Half a batch, so that the rows can be spaced. */
  private static final int MAX_ROWS = 512;

  private final Call call;
  private final List<String> operands;
  private final ExprNodeDesc expression;

  /** For each row, the position of each operand's value among its type's. */
  private final List<List<Integer>> picks = new ArrayList<>();

  private final List<List<@Nullable Object>> rows = new ArrayList<>();
  private final List<@Nullable Object> results = new ArrayList<>();

  /** Leaves out the rows on which row mode throws, since they have no result to keep. */
  Trial(Call call, List<String> operands, ExprNodeDesc expression, RowMode rowMode) {
    this.call = call;
    this.operands = operands;
    this.expression = expression;
    List<List<Integer>> all = combinations();
    List<List<@Nullable Object>> values = all.stream().map(it -> row(it, rowMode)).toList();
    List<@Nullable Object> outcomes = rowMode.evaluate(expression, call.types(), values);
    for (int i = 0; i < all.size(); i++) {
      if (!RowMode.FAILURE.equals(outcomes.get(i))) {
        picks.add(all.get(i));
        rows.add(values.get(i));
        results.add(outcomes.get(i));
      }
    }
  }

  /** All for two operands, and a sample for more. */
  private List<List<Integer>> combinations() {
    List<List<Integer>> all = List.of(List.of());
    for (int i = 0; i < operands.size(); i++) {
      List<String> literals = call.types().get(i).literals();
      List<List<Integer>> longer = new ArrayList<>();
      for (int value = 0; value < (isConstant(i) ? 1 : literals.size()); value++) {
        if (Calls.isAffordable(call, i, literals.get(value))) {
          for (List<Integer> pick : all) {
            List<Integer> next = new ArrayList<>(pick);
            next.add(value);
            longer.add(next);
          }
        }
      }
      if (i > 1 && longer.size() > MAX_ROWS) {
        Collections.shuffle(longer, new Random(i));
        longer = longer.subList(0, MAX_ROWS);
      }
      all = longer;
    }
    return all;
  }

  private boolean isConstant(int operand) {
    return !operands.get(operand).contains("c" + operand);
  }

  private List<@Nullable Object> row(List<Integer> pick, RowMode rowMode) {
    List<@Nullable Object> row = new ArrayList<>();
    for (int i = 0; i < pick.size(); i++) {
      row.add(rowMode.valuesOf(call.types().get(i)).get(pick.get(i)));
    }
    return row;
  }

  /** Vectorizes the expression in each way, and describes the first result that differs. */
  Optional<String> difference(HiveConf conf) {
    boolean hasLongs = call.types().stream().map(RowMode::typeOf).anyMatch(VectorMode::fitsLong);
    boolean isCondition = expression.getTypeString().equals("boolean");
    for (Use use : isCondition ? List.of(Use.SELECT, Use.FILTER) : List.of(Use.SELECT)) {
      for (boolean longs : hasLongs ? List.of(false, true) : List.of(false)) {
        Optional<String> difference =
            VectorMode.of(expression, call.types(), use, longs, conf)
                .filter(it -> !rows.isEmpty())
                .flatMap(vectorized -> difference(vectorized, use, conf));
        if (difference.isPresent()) {
          return difference;
        }
      }
    }
    return Optional.empty();
  }

  /** The same, for a value whose call has a shortcut of Propolis's. */
  Optional<String> differenceOfShortcut(HiveConf conf) {
    return VectorMode.of(expression, call.types(), Use.SHORTCUT, false, conf)
        .filter(it -> !rows.isEmpty())
        .flatMap(vectorized -> difference(vectorized, Use.SHORTCUT, conf));
  }

  private Optional<String> difference(VectorMode vectorized, Use use, HiveConf conf) {
    int row = 0;
    try {
      List<String> expected =
          use == Use.FILTER
              ? results.stream().map(it -> String.valueOf("true".equals("" + it))).toList()
              : VectorMode.texts(expression.getTypeInfo(), results);
      vectorized.initialize(conf);
      boolean spaced = false;
      for (List<Integer> batch : batches(vectorized.usesAdaptor())) {
        row = batch.get(0);
        spaced = !spaced;
        List<String> got = vectorized.evaluate(batch.stream().map(rows::get).toList(), spaced);
        for (int i = 0; i < batch.size(); i++) {
          row = batch.get(i);
          if (!got.get(i).equals(expected.get(row))) {
            return Optional.of(
                "%s is %s in row mode, %s vectorized"
                    .formatted(sql(row), expected.get(row), got.get(i)));
          }
        }
      }
      return Optional.empty();
    } catch (HiveException | RuntimeException | AssertionError e) {
      return Optional.of(sql(row) + Disagreement.FAILS + e.getClass().getSimpleName());
    }
  }

  /**
   * Vectorized code has a branch for each of these: a batch with NULLs and without, with a column
   * that repeats one value or NULL, and with all columns repeating.
   */
  private List<List<Integer>> batches(boolean few) {
    List<Integer> all = IntStream.range(0, rows.size()).boxed().toList();
    List<List<Integer>> groups = new ArrayList<>(List.of(all));
    if (!few) {
      List<Integer> noNulls = all.stream().filter(i -> !rows.get(i).contains(null)).toList();
      groups.addAll(List.of(all, noNulls, noNulls));
      for (int operand = 0; operand < operands.size(); operand++) {
        Map<Integer, List<Integer>> byValue = new LinkedHashMap<>();
        for (int row : all) {
          byValue.computeIfAbsent(picks.get(row).get(operand), it -> new ArrayList<>()).add(row);
        }
        groups.addAll(byValue.size() > 1 ? byValue.values() : List.of());
      }
    }
    for (int row = rows.size() - 1; row >= 0; row -= 1 + rows.size() / 8) {
      groups.add(List.of(row, row));
    }
    List<List<Integer>> batches = new ArrayList<>();
    for (List<Integer> group : groups) {
      for (int start = 0; start < group.size(); start += MAX_ROWS) {
        batches.add(group.subList(start, Math.min(group.size(), start + MAX_ROWS)));
      }
    }
    return batches;
  }

  private String sql(int row) {
    List<String> values = new ArrayList<>(operands);
    for (int i = 0; i < values.size(); i++) {
      String literal = call.types().get(i).literals().get(picks.get(row).get(i));
      values.set(i, isConstant(i) ? values.get(i) : values.get(i).replace("c" + i, literal));
    }
    return call.sql(values);
  }
}
