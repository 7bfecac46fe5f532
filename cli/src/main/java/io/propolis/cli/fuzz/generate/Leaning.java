package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Table;
import java.util.List;

/**
 * What one query has much of. A fault often needs a rare thing in just the right place, which
 * happens more if few queries have it everywhere than if all have it somewhere.
 *
 * @param column the name of a column to prefer
 */
record Leaning(Hazard hazard, String column) {
  /** The name of the column that holds noise, in a query of {@link Hazard#NOISE}. */
  static final String NOISY_COLUMN = "noisy";

  /** Expressions that must not be moved, copied or evaluated again. */
  enum Hazard {
    NONE,
    /** Functions that throw on large integers. */
    THROWING,
    /** Non-deterministic functions, in places where their value cannot matter. */
    UNSTABLE,
    /** One input whose column differs at each reading, by too little to change a comparison. */
    NOISE
  }

  static Leaning draw(Dice dice, List<Table> tables) {
    Hazard hazard =
        dice.percent(72)
            ? Hazard.NONE
            : dice.oneOf(
                Hazard.THROWING,
                Hazard.THROWING,
                Hazard.THROWING,
                Hazard.UNSTABLE,
                Hazard.NOISE,
                Hazard.NOISE);
    if (hazard == Hazard.NOISE) {
      return new Leaning(hazard, NOISY_COLUMN);
    }
    if (hazard == Hazard.THROWING) {
      return new Leaning(hazard, dice.oneOf("v", "j"));
    }
    List<Table.Column> columns = dice.pick(tables).columns();
    List<Table.Column> extreme = columns.stream().filter(column -> !column.portable()).toList();
    return new Leaning(
        hazard, dice.pick(extreme.isEmpty() || dice.percent(60) ? columns : extreme).name());
  }
}
