package io.propolis.sandbox.qtest;

/** Something that a differential run has to tell about one statement or file. */
record Finding(Kind kind, String location, String detail) {
  /** What was found. */
  enum Kind {
    WRONG_ROWS(true, "Rows that differ from stock Hive's"),
    FAILS(true, "Statements that fail only with Propolis"),
    REPAIRED(false, "Rows that a repair changed"),
    REPAIRED_GOLDEN(false, "Rows that a repair changed, where the .q.out has stock Hive's"),
    STOCK_WRONG(false, "Rows that differ, where the .q.out agrees with Propolis"),
    LEFT_OPEN(false, "Rows that differ, where the query leaves them open"),
    INCOMPLETE(false, "Files that do not run to their end on stock Hive");

    private final boolean fault;
    private final String heading;

    Kind(boolean fault, String heading) {
      this.fault = fault;
      this.heading = heading;
    }

    boolean isFault() {
      return fault;
    }

    String heading() {
      return heading;
    }
  }
}
