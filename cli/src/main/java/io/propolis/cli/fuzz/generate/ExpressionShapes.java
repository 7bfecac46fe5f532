package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;
import static io.propolis.cli.fuzz.sql.Operator.and;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;
import java.util.function.Supplier;

/** Expressions that keep Hive from vectorizing. */
final class ExpressionShapes extends GeneralShapes {
  ExpressionShapes(Kit kit) {
    super(kit);
  }

  /** The lateral view of an array of constants and columns, shown or grouped by. */
  Query writtenArray() {
    Source input = kit.input();
    Supplier<Expr> value =
        () ->
            dice.percent(50)
                ? scalars.constant(Type.INT)
                : scalars.valueOf(input.columns(), Type.INT);
    Expr array =
        dice.percent(60)
            ? Operator.of("array($0, $1)", "[$0, $1]").call(Type.ARRAY, value.get(), value.get())
            : Operator.of("array($0, $1, $2)", "[$0, $1, $2]")
                .call(Type.ARRAY, value.get(), value.get(), value.get());
    Ref element = new Ref(kit.alias(), kit.columnName(), Type.INT);
    Source from = new Source.Explode(input, array, dice.percent(10), element);
    List<Ref> scope = from.columns();
    return (dice.percent(50)
            ? kit.select(concat(List.of(element), kit.outputs(scope, 2)), from)
            : grouped(
                from,
                List.of(element),
                List.of(aggregates.exact(scalars.number(scope)), Aggregates.COUNT_ROWS)))
        .withWhere(conditions.maybe(60, () -> conditions.filter(scope)));
  }

  /** Pairs of a text and a key, of which Hive makes a list of tuples. */
  Query tupleList() {
    Source from = kit.input();
    List<Ref> scope = from.columns();
    Ref text = scalars.column(scope, type -> type == Type.CHAR);
    Ref key = scalars.key(scope);
    Supplier<Expr> pair =
        () ->
            and(
                Operator.EQUALS.test(text, scalars.constant(text.type())),
                Operator.EQUALS.test(key, scalars.constant(key.type())));
    Expr list = dice.several(2, 6, pair).stream().reduce(Operator.OR::test).orElseThrow();
    return kit.select(concat(List.of(text, key), kit.outputs(scope, 2)), from)
        .withWhere(dice.percent(85) ? list : Operator.NOT.test(list));
  }
}
