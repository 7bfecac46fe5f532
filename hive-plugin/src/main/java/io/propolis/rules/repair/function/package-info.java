/** Repairs that give each function one meaning, in row mode and vectorized. */
package io.propolis.rules.repair.function;
