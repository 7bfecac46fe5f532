/** Finds where two of Hive's implementations of one thing give different results. */
package io.propolis.cli.conformance;
