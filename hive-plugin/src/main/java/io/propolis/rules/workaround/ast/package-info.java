/** Workarounds for Hive's translation of the final plan back to an AST. */
package io.propolis.rules.workaround.ast;
