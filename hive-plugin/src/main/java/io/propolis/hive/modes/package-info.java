/**
 * Hive has several implementations of most things: row mode and vectorized, two readers for a
 * format, three joins. They disagree, so this package lists what a plan computes and by which.
 *
 * <p>A changed plan must compute each such thing as stock Hive's plan does, or by the
 * implementation that is known to be right. If stock Hive's plan has it in both modes or not at
 * all, row mode and the merge join decide. So a rule that brings in a function can count on what
 * row mode computes. A changed plan also may not have more copies of {@code rand(seed)} or of a
 * stateful function, since each copy would start the same sequence.
 *
 * <p>These disagreements remain after the repairs:
 *
 * <ul>
 *   <li>Integer overflow in {@code +}, {@code -}, {@code *} and {@code abs}, and {@code trunc} of
 *       floating point. Stock Hive's plan decides, except that row mode does for {@code x + 1},
 *       {@code -x} and {@code abs(x)}, which overflow only near a type's limit.
 *   <li>The totals of a window that our operator cannot run.
 *   <li>-0.0 in a tuple of IN, NaN twice as a key of {@code map}, {@code mask} with an array as its
 *       character, and {@code str_to_map} with an empty delimiter.
 *   <li>Hive's hash joins on arrays and structs, which match NULL elements.
 *   <li>The two readers of text files, and of Parquet columns that are nested or whose type has
 *       changed. The sampler looks for a changed type in the oldest file and 16 others. Where it
 *       may not read, the types are taken to be the table's.
 * </ul>
 */
package io.propolis.hive.modes;
