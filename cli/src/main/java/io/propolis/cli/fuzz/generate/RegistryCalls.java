package io.propolis.cli.fuzz.generate;

import io.propolis.cli.conformance.Call;
import io.propolis.cli.conformance.Calls;
import io.propolis.cli.conformance.EdgeType;
import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Grouping;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source.Derived;
import io.propolis.cli.fuzz.sql.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Puts a function from Hive's whole registry, on edge values, above a query. Whatever a rewrite
 * does to the mode of the query's last vertex, it then does to that function.
 */
public final class RegistryCalls {
  private static final int VALUES_OF_AN_OPERAND = 4;

  private final Dice dice;
  private final Map<String, List<Call>> calls = new HashMap<>();
  private List<String> forms = List.of();

  /** It asks Hive what a function takes, so this thread needs a session by the first draw. */
  public RegistryCalls(Dice dice) {
    this.dice = dice;
  }

  /** Returns the query itself if it has no integer column to choose the values by. */
  public Query above(Query query) {
    Derived rows = new Derived(query, "f", Derived.Place.INLINE);
    List<Ref> integers = Scalars.ofType(rows.columns(), Type::isInteger);
    if (integers.isEmpty()) {
      return query;
    }
    // DuckDB has few of these functions, and only has to see that the rest is sound.
    Expr value =
        Operator.hiveOnly(draw(), "CAST($0 AS VARCHAR)").call(Type.STRING, dice.pick(integers));
    if (dice.percent(30)) {
      return Select.of(
              List.of(new Item(value, "drawn"), new Item(Aggregates.COUNT_ROWS, "n")), rows)
          .withGrouping(Grouping.by(List.of(value)));
    }
    List<Item> items = new ArrayList<>();
    rows.columns().forEach(column -> items.add(new Item(column, column.name())));
    items.add(new Item(value, "drawn"));
    return Select.of(items, rows);
  }

  /** Leans toward the few functions that have vectorized code of their own. */
  private String draw() {
    forms = forms.isEmpty() ? Calls.forms() : forms;
    boolean anyFunction = dice.percent(25);
    while (true) {
      List<Call> accepted = calls.computeIfAbsent(dice.pick(forms), Calls::of);
      if (!accepted.isEmpty()) {
        Call call = dice.pick(accepted);
        Optional<String> text =
            anyFunction || call.hasVectorizedCode() ? spell(call) : Optional.empty();
        if (text.isPresent()) {
          return text.get();
        }
      }
    }
  }

  private Optional<String> spell(Call call) {
    List<String> operands = new ArrayList<>();
    List<String> columns = new ArrayList<>(call.columns());
    for (int i = 0; i < call.types().size(); i++) {
      boolean isConstant = i > 0 && dice.percent(55);
      List<String> values =
          affordable(call, i, isConstant ? call.constants(i) : call.types().get(i).literals());
      operands.add(isConstant ? dice.pick(values) : oneFor("$0", values));
      columns.set(i, isConstant ? operands.get(i) : columns.get(i));
    }
    return call.resultType(columns)
        .filter(type -> !type.contains("<") && !type.equals("void"))
        .map(
            type ->
                type.equals("binary")
                    ? "hex(" + call.sql(operands) + ")"
                    : EdgeType.STRING.cast("(" + call.sql(operands) + ")"));
  }

  private static List<String> affordable(Call call, int operand, List<String> values) {
    return values.stream().filter(value -> Calls.isAffordable(call, operand, value)).toList();
  }

  /** Spells a value that differs from row to row, so that Hive cannot fold the call. */
  private String oneFor(String column, List<String> values) {
    StringBuilder choice = new StringBuilder("(CASE");
    for (int i = 1; i < VALUES_OF_AN_OPERAND; i++) {
      choice.append(" WHEN %s <= %d THEN %s".formatted(column, i - 1, dice.pick(values)));
    }
    return choice + " ELSE " + dice.pick(values) + " END)";
  }
}
