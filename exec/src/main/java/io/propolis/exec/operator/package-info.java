/** The operators that plans name, and their descriptions for EXPLAIN. */
package io.propolis.exec.operator;
