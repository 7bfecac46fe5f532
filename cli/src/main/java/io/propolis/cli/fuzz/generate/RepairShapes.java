package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;
import static io.propolis.cli.fuzz.sql.Operator.and;

import io.propolis.cli.fuzz.generate.Conditions.Pair;
import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Expr.Subquery;
import io.propolis.cli.fuzz.sql.Grouping;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.SortKey;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Source.Join.Kind;
import io.propolis.cli.fuzz.sql.Type;
import java.util.ArrayList;
import java.util.List;

/** The kinds of query on which stock Hive is known to give wrong rows. */
final class RepairShapes extends GeneralShapes {
  RepairShapes(Kit kit) {
    super(kit);
  }

  /**
   * What Hive turns into an anti join, rightly only if the tested value is NULL by padding alone.
   */
  Query outerJoinIsNull() {
    Source kept = kit.input();
    Source padded = kit.input();
    Pair keys = conditions.keys(kept.columns(), padded.columns());
    Expr on =
        and(
            (dice.percent(90) ? Operator.EQUALS : Operator.NULL_SAFE_EQUALS)
                .test(keys.left(), keys.right()),
            conditions.maybe(50, () -> conditions.extra(kept.columns(), padded.columns())));
    Expr tested = dice.percent(50) ? keys.right() : scalars.column(padded.columns());
    tested =
        dice.percent(10)
            ? scalars.asInteger(tested)
            : scalars.maybeWrapped(15, tested, padded.columns());
    Join join =
        dice.percent(80)
            ? new Join(dice.percent(90) ? Kind.LEFT : Kind.FULL, kept, padded, on)
            : new Join(Kind.RIGHT, padded, kept, on);
    Select select = kit.select(kit.outputs(kept.columns(), 3), join);
    return maybeFiltered(20, select.withWhere(Operator.IS_NULL.test(tested)));
  }

  Query lateralView() {
    Source input = kit.input();
    Source from = input;
    List<Ref> elements = new ArrayList<>();
    for (int views = dice.oneOf(1, 1, 2); views > 0; views--) {
      Ref element = new Ref(kit.alias(), kit.columnName(), Type.INT);
      Expr array =
          dice.percent(35)
              ? Operator.of("array(1, 2)", "[1, 2]").call(Type.ARRAY)
              : scalars.array(input.columns(), Type.INT);
      from = new Source.Explode(from, array, dice.percent(25), element);
      elements.add(element);
    }
    Expr filter =
        dice.oneOf(Operator.OR, Operator.OR, Operator.AND)
            .test(conditions.simple(input.columns()), conditions.simple(elements));
    return kit.select(concat(elements, kit.outputs(input.columns(), 2)), from).withWhere(filter);
  }

  Query antiJoinOnText() {
    Source outer = kit.input();
    Source inner = kit.input();
    Ref text = scalars.column(outer.columns(), type -> type.family() == Type.Family.TEXT);
    Pair keys = conditions.partnered(text, outer.columns(), inner.columns());
    return existence(true, outer, inner, conditions.compare(keys, "="));
  }

  /** A function of a CHAR against CHAR constants, which Hive pads. */
  Query paddedConstant() {
    Source input = kit.input();
    Ref text = scalars.column(input.columns(), type -> type.family() == Type.Family.TEXT);
    Expr value = Operator.of("lower(CAST($0 AS CHAR(40)))").call(Type.CHAR, text);
    String comparison =
        dice.oneOf("$0 = @", "$0 <> @", "$0 >= @", "$0 IN (@, CAST('b' AS CHAR(40)))");
    String constant = "CAST('" + dice.oneOf("a", "ab", "1") + "' AS CHAR(40))";
    Expr test = Operator.of(comparison.replace("@", constant)).test(value);
    return dice.percent(50) ? shown(input).withWhere(test) : kit.select(List.of(text, test), input);
  }

  /** A test that lets NULL through, on the column by which some tables are partitioned. */
  Query nullPartition() {
    Source table = kit.scan();
    Ref last = table.columns().get(table.columns().size() - 1);
    Operator test = Operator.of(dice.oneOf("$0 IS NOT TRUE", "$0 IS NOT FALSE"));
    return shown(table).withWhere(test.test(conditions.againstConstants(last)));
  }

  /** A test for NULL beside a comparison of its column, as a value or as a filter. */
  Query notNullBesideComparison() {
    Source input = kit.input();
    Pair pair = conditions.columns(input.columns(), input.columns());
    Expr comparison =
        dice.percent(50)
            ? Operator.NULL_SAFE_EQUALS.test(pair.left(), pair.right())
            : conditions.comparison(pair);
    Expr test =
        and(
            Operator.IS_NOT_NULL.test(pair.left()),
            and(comparison, conditions.maybe(30, () -> conditions.filter(input.columns()))));
    return dice.percent(40)
        ? shown(input).withWhere(test)
        : kit.select(List.of(pair.left(), test), input).withDistinct(true);
  }

  /** Enough joins for Hive to order them, with a window in between. */
  Query semiJoinOverWindow() {
    Source joined = kit.scan();
    Ref partition = joined.columns().get(0);
    // Only a join key needs no filter for NULLs, which would stand in the semi join's way.
    Ref key = joined.columns().get(2);
    for (int joins = 0; joins < 2; joins++) {
      Source next = kit.scan();
      joined = new Join(Kind.INNER, joined, next, Operator.EQUALS.test(key, next.columns().get(2)));
    }
    Expr count = new Expr.Over(Aggregates.COUNT_ROWS, List.of(partition), List.of(), "");
    Source outer = kit.derive(kit.select(List.of(key, count), joined));
    Source inner = kit.scan();
    Expr values = new Subquery(kit.select(List.of(inner.columns().get(1)), inner));
    return kit.select(outer.columns(), outer)
        .withWhere(Operator.IN.test(outer.columns().get(0), values));
  }

  /** Aggregates of either side of a join, by the column that is the key of some tables. */
  Query aggregateByJoinedKey() {
    Source keyed = kit.scan();
    Source other = kit.input();
    Ref id = keyed.columns().get(2);
    Expr on = Operator.EQUALS.test(id, scalars.column(other.columns(), Type::isInteger));
    Source join = new Join(Kind.INNER, keyed, other, on);
    Expr first = kit.aggregates.exact(scalars.column(keyed.columns()));
    Expr second = kit.aggregates.exact(scalars.column(join.columns()));
    return kit.select(dice.percent(50) ? List.of(id, first) : List.of(id, first, second), join)
        .withGrouping(Grouping.by(List.of(id)));
  }

  /** A running aggregate, ordered by a floating-point value on which rows tie. */
  Query windowTies() {
    Source input = kit.input();
    Ref number = scalars.number(input.columns());
    Expr key = Operator.of("CAST($0 AS DOUBLE)").call(Type.DOUBLE, number);
    Expr running =
        new Expr.Over(
            dice.oneOf(
                Aggregates.COUNT_ROWS, kit.aggregates.exact(scalars.column(input.columns()))),
            List.copyOf(scalars.keys(input.columns(), 0, 1)),
            List.of(new SortKey(key, dice.oneOf(SortKey.Direction.values()))),
            "");
    return kit.select(List.of(number, running), input);
  }

  /** What Hive turns into a semi join, or drops: a join to an aggregate that is not selected. */
  Query joinToDistinctKeys() {
    Source kept = kit.input();
    Source input = kit.input();
    Pair keys = conditions.keys(kept.columns(), input.columns());
    Source distinct = kit.derive(kit.select(List.of(keys.right()), input).withDistinct(true));
    Operator equals = dice.percent(70) ? Operator.NULL_SAFE_EQUALS : Operator.EQUALS;
    Expr on = equals.test(keys.left(), distinct.columns().get(0));
    Kind kind = dice.oneOf(Kind.INNER, Kind.INNER, Kind.LEFT);
    Join join =
        dice.percent(50) ? new Join(kind, kept, distinct, on) : new Join(kind, distinct, kept, on);
    return kit.select(kit.outputs(kept.columns(), 3), join);
  }
}
