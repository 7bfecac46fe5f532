/** Hive's functions on batches: a shortcut for well-formed rows, and Hive's code for the rest. */
package io.propolis.exec.function;
