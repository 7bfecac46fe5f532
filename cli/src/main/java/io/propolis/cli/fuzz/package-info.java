/**
 * Random tables, queries and writes, run on stock Hive and with every rule forced.
 *
 * <p>Every query has one right result: windows and limits use a total order or show nothing that a
 * tie could change, and floating-point sums are exact. DuckDB rules on a statement unless it reads
 * extreme values or uses something on which the engines differ by design, such as a decimal
 * average. The <em>plain runtime</em> is Hive without vectorization, map joins and shared work, and
 * with one reducer. A rule that no query reaches needs a new {@code Shape}.
 *
 * <p>Not generated: storage handlers, snapshots, materialized views, authorization, MapReduce, and
 * queries large enough to test the time of planning. Not compared: the number of files, and the
 * directories of a write whose rows a repair has changed. {@code --quick} also misses a change in a
 * value's padding.
 *
 * <p>These findings fail a run, but are no bug of Propolis:
 *
 * <ul>
 *   <li>A user's UNION ALL under a join writes no {@code HIVE_UNION_SUBDIR_n}. Made-up estimates
 *       have turned a map join into a shuffle join.
 *   <li>A function fails on a row that stock Hive loses, or in one mode only, as {@code elt} does
 *       on a date. The repaired rows reach it, or outside strict mode the statement is retried.
 *   <li>A computed CHAR is written with its padding, or without. Hive pads it if a shuffle follows.
 *   <li>A select list reads the name of the NULL partition, which is Hive's dialect.
 *   <li>DuckDB miscounts in {@code regr_count}, and rounds {@code percentile_disc} by the standard,
 *       unlike Hive.
 * </ul>
 *
 * <p>For a long run, {@code PROPOLIS_JAVA_OPTS=-XX:TieredStopAtLevel=4} is faster.
 */
package io.propolis.cli.fuzz;
