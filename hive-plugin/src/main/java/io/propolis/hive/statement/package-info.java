/** One statement, from the start of its compilation to its second try. */
package io.propolis.hive.statement;
