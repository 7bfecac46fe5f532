package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Source;
import java.util.List;

/** Arrays, maps and structs that are stored. */
final class NestedShapes extends GeneralShapes {
  NestedShapes(Kit kit) {
    super(kit);
  }

  /** Parts of the collections that a window or a join has carried. */
  Query carriedFields() {
    Source scan = kit.parquetScan();
    List<Ref> keys = scalars.keys(scan.columns(), 1, 2);
    List<Expr> carried = concat(keys, Scalars.collections(scan.columns()));
    Source from =
        dice.percent(50)
            ? join(joinKind(), scan)
            : kit.derive(
                kit.select(
                    concat(carried, List.of(kit.windows.tieSafe(keys, scan.columns()))), scan));
    List<Expr> parts = Scalars.collections(from.columns()).stream().map(scalars::part).toList();
    return maybeFiltered(
        30, kit.select(concat(dice.sample(parts, 3), kit.outputs(from.columns(), 3)), from));
  }
}
