/** Aggregate functions, each of which keeps the states of all groups of a table. */
package io.propolis.exec.accumulate;
