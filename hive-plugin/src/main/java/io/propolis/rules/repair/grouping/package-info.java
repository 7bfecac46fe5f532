/** The subtotals and totals of ROLLUP, CUBE and GROUPING SETS. */
package io.propolis.rules.repair.grouping;
