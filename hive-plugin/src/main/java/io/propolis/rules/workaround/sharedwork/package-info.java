/** Workarounds for Hive's {@code SharedWorkOptimizer}. */
package io.propolis.rules.workaround.sharedwork;
