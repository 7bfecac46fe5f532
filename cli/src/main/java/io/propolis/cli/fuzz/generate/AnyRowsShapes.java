package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Over;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Expr.Subquery;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Source.Scan;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;

/**
 * Counts over a LIMIT with no ORDER BY. Each row is matched by its id with itself, so the count is
 * the same whichever rows the limit keeps, provided that it is evaluated once and first.
 */
final class AnyRowsShapes extends GeneralShapes {
  AnyRowsShapes(Kit kit) {
    super(kit);
  }

  Query counted() {
    Scan table = kit.scan();
    Scan again = kit.scanAgain(table);
    Query limited =
        new Query.AnyRows(
            kit.select(List.of(WindowShapes.id(table), table.columns().get(0)), table),
            dice.between(1, 5));
    Source some = kit.derive(limited);
    Ref id = some.columns().get(0);
    Expr match = matchOnce(id, WindowShapes.id(again));
    Query rows =
        dice.either(
            () ->
                kit.select(
                    List.of(id),
                    new Join(
                        dice.oneOf(Join.Kind.INNER, Join.Kind.LEFT, Join.Kind.SEMI),
                        some,
                        again,
                        match)),
            () ->
                kit.select(
                    List.of(id),
                    new Join(dice.oneOf(Join.Kind.LEFT, Join.Kind.FULL), again, some, match)),
            () ->
                kit.select(
                    List.of(Operator.WHEN.call(Type.INT, exists(false, again, match), id)), some),
            () ->
                kit.select(
                    List.of(
                        new Subquery(
                            grouped(
                                    again,
                                    List.of(),
                                    List.of(aggregates.extremum(WindowShapes.id(again))))
                                .withWhere(match))),
                    some),
            () ->
                kit.select(
                    List.of(
                        new Over(
                            Aggregates.COUNT_ROWS, List.of(some.columns().get(1)), List.of(), "")),
                    some),
            () ->
                new Query.SetOperation(
                    "INTERSECT",
                    kit.select(List.of(id), some),
                    kit.select(List.of(WindowShapes.id(again)), again)));
    Source result = kit.derive(rows);
    Expr values = Operator.of("count($0)").call(Type.BIGINT, result.columns().get(0));
    return grouped(
        result,
        List.of(),
        dice.percent(50) ? List.of(values) : List.of(values, Aggregates.COUNT_ROWS));
  }

  /** Ids are unique and not negative, so each of these holds for equal ids only. */
  private Expr matchOnce(Ref one, Ref other) {
    return Operator.of(
            dice.oneOf(
                "$0 = $1",
                "$0 = $1 OR $0 = -1 - $1",
                "$0 >= $1 AND $0 < $1 + 1",
                "$0 = $1 AND $0 <> $1 + 1"))
        .test(one, other);
  }
}
