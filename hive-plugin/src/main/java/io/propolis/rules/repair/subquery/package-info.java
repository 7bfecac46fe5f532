/** Correlated subqueries that Hive decorrelates wrongly. */
package io.propolis.rules.repair.subquery;
