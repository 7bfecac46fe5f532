/**
 * Corrects the plans with which stock Hive returns wrong rows.
 *
 * <p>Some bugs of {@code docs/hive-faults.md} stay because the only right plan is slow for all
 * data:
 *
 * <ul>
 *   <li>The vectorized text reader would have to give way to the SerDe, which parses every column.
 *   <li>Parquet's row reader cannot give way to the vectorized one in a fetch or a row-mode vertex.
 *   <li>Nothing in a Parquet file tells whether it holds a NaN, so {@code >} could skip nothing.
 *   <li>Ordering -0.0 with 0.0 would take a second copy of each such key in the shuffle.
 * </ul>
 *
 * <p>One stays because its cause is not known. With {@code mapreduce.job.reduces=3} and
 * vectorization off, this query repeats the row (2, 2):
 *
 * <pre>
 * SELECT a.k, y.c FROM a
 * FULL JOIN (SELECT coalesce(2, 2) c, count(*) n, sum(s) z
 *            FROM (SELECT sum(DISTINCT k) s FROM a) x GROUP BY coalesce(2, 2)) y ON a.k = y.c
 * WHERE y.c = 2 OR a.k &gt; 5
 * </pre>
 *
 * <p>That {@code count(DISTINCT k)} is 0 in the total of {@code ROLLUP (k)} is Hive's dialect: its
 * own test {@code groupby_rollup2.q} expects it. Two spellings do depend on CBO. With it, {@code
 * max(DISTINCT k)} and {@code min(DISTINCT k)} see the values, and without it, {@code
 * count(DISTINCT a.k)} beside the key {@code k} does.
 */
package io.propolis.rules.repair;
