/**
 * Finds where two of Hive's implementations of one thing give different results.
 *
 * <p>A side that only throws is listed and passes, since a rewritten statement is retried. Edge
 * values cannot prove that two implementations agree. So the repairs doubt all but plain values,
 * and seeded tests try those at random. The part {@code llap} checks the functions without the
 * repairs that need our jar.
 */
package io.propolis.cli.conformance;
