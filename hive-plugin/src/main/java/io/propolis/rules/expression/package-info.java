/** Spares rows the work of computing one value again and again. */
package io.propolis.rules.expression;
