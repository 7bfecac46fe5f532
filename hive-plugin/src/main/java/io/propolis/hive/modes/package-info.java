/**
 * Hive has several implementations of most things: row mode and vectorized, two readers for a
 * format, three joins. They disagree, so this package lists what a plan computes and by which.
 */
package io.propolis.hive.modes;
