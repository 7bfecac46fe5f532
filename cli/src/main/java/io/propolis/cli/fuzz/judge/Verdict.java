package io.propolis.cli.fuzz.judge;

/**
 * How a trial ended.
 *
 * @param evidence the error or the difference in rows; empty if there is none
 */
public record Verdict(Kind kind, String evidence) {
  /** Who is at fault. */
  public enum Blame {
    NOBODY,
    PLUGIN,
    HIVE,
    UNKNOWN
  }

  /** The possible ends of a trial. */
  public enum Kind {
    SAME_ROWS(Blame.NOBODY, "same rows"),
    CONFIRMED(Blame.NOBODY, "same rows as DuckDB, stock Hive not run"),
    REPAIRED(Blame.NOBODY, "stock Hive wrong or failing, put right by a repair"),
    STOCK_FAILS(Blame.NOBODY, "stock Hive fails"),
    WRONG_ROWS(Blame.PLUGIN, "wrong rows with the plugin"),
    WRONG_COLUMNS(Blame.PLUGIN, "other column names or types with the plugin"),
    WRONG_LAYOUT(Blame.PLUGIN, "other folders with the plugin"),
    FAILS(Blame.PLUGIN, "fails with the plugin, runs on stock Hive"),
    HIVE_OPTIMIZER(Blame.HIVE, "stock Hive wrong, right without CBO"),
    HIVE_RUNTIME(Blame.HIVE, "stock Hive wrong, right on the plain runtime"),
    HIVE_OTHER(Blame.HIVE, "stock Hive wrong under all settings tried"),
    CHANGED_MODE(Blame.UNKNOWN, "differs, but not on the plain runtime, and may be the right one"),
    UNDECIDED(Blame.UNKNOWN, "the plugin differs from stock Hive, and nothing confirms either");

    private final Blame blame;
    private final String description;

    Kind(Blame blame, String description) {
      this.blame = blame;
      this.description = description;
    }

    public Blame blame() {
      return blame;
    }

    public String description() {
      return description;
    }
  }
}
