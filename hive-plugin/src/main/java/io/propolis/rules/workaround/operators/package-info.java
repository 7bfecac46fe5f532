/** Workarounds for Hive's operator tree and vectorizer. */
package io.propolis.rules.workaround.operators;
