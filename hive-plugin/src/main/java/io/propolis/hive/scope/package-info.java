/** The statements and subtrees that rewrites must leave alone. */
package io.propolis.hive.scope;
