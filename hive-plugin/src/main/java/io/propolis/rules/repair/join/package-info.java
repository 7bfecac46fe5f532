/** Joins that Hive simplifies, moves or runs wrongly. */
package io.propolis.rules.repair.join;
