/** Chooses between Hive's vectorized and row operators. */
package io.propolis.rules.physical;
