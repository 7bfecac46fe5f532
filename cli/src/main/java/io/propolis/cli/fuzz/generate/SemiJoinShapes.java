package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Source.Join.Kind;
import java.util.List;

/** Semi and anti joins above the operators that they might be pushed through. */
final class SemiJoinShapes extends GeneralShapes {
  SemiJoinShapes(Kit kit) {
    super(kit);
  }

  Query overAggregate() {
    return over(maybeHaving(15, aggregate(kit.input())));
  }

  Query overWindow() {
    return over(window(kit.input()));
  }

  Query overJoin() {
    Join join = join(joinKind(), kit.input());
    if (dice.percent(25)) {
      join = join(joinKind(), join);
    }
    if (dice.percent(50)) {
      return existence(join);
    }
    Ref key = scalars.key(dice.oneOf(join.left(), join.right()).columns());
    return over(kit.select(concat(List.of(key), kit.outputs(join.columns(), 3)), join));
  }

  Query overUnion() {
    return over(setOperation(dice.oneOf("UNION ALL", "UNION ALL", "UNION"), kit.input()));
  }

  /** An inner join to a filtered table; as a near miss, an outer one. */
  Query filteringJoin() {
    Source large =
        kit.derive(
            dice.either(
                () -> aggregate(kit.input()),
                () -> window(kit.input()),
                () -> setOperation("UNION ALL", kit.input())));
    Source small = kit.filtered(kit.scan());
    Kind kind = dice.percent(80) ? Kind.INNER : joinKind();
    Expr on = conditions.join(large.columns(), small.columns());
    Join join =
        dice.percent(70) ? new Join(kind, large, small, on) : new Join(kind, small, large, on);
    return kit.select(concat(large.columns(), kit.outputs(small.columns(), 1)), join);
  }

  /** At times a filter, a computed column or a limit stands between the two. */
  private Query over(Query inner) {
    Source input = kit.derive(inner);
    if (dice.percent(25)) {
      List<Ref> scope = input.columns();
      List<Expr> values =
          scope.stream().map(column -> scalars.maybeWrapped(25, column, scope)).toList();
      Select between = maybeFiltered(50, kit.select(values, input));
      input = kit.derive(dice.percent(30) ? between.withLimit(dice.between(2, 5)) : between);
    }
    return existence(input);
  }
}
