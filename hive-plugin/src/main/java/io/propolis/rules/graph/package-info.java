/** The {@code graph} family: the order of joins, and how Hive runs each. */
package io.propolis.rules.graph;
