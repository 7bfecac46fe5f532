/** Workarounds for Hive's Calcite rules. */
package io.propolis.rules.workaround.calcite;
