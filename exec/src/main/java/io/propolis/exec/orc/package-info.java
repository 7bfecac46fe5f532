/** Decoders of ORC's columns that work on a batch at a time, inside ORC's own reader. */
package io.propolis.exec.orc;
