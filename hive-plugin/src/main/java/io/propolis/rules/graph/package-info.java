/**
 * The {@code graph} family: the order of joins, and how Hive runs each.
 *
 * <p>These rewrites are left out on purpose:
 *
 * <ul>
 *   <li>Computing once an aggregate that both filters and is recomputed, several EXISTS over one
 *       table, or a correlated aggregate. Bloom filters and the semi-join and join families leave
 *       the second computation few rows.
 *   <li>Deriving the coarser branches of a UNION ALL from the finest. Hive scans a table once for
 *       all branches, so that form is slower there. Over a join, {@code PushAggregateBelowJoin}
 *       takes most of the gain.
 *   <li>Grouping by a key without the columns that it determines, and fetching wide columns after a
 *       top-N. Both need a declared key, since no estimate proves one.
 * </ul>
 */
package io.propolis.rules.graph;
