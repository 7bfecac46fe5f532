package io.propolis.exec.function;

/** What a {@link Shortcut} may ask of an operand. */
enum Kind {
  /** STRING or VARCHAR. Hive's functions differ in whether they pad a CHAR. */
  TEXT,
  /** Text that is the same for all rows, such as a pattern. */
  FIXED_TEXT,
  /** From TINYINT to BIGINT. */
  INTEGER,
  FIXED_INTEGER,
  DATE,
  TIMESTAMP,
  /** Text, a date or a timestamp. */
  TIME,
  /** {@code ARRAY<STRING>}. */
  TEXTS
}
