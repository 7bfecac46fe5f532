package io.propolis.cli.conformance;

/**
 * One thing to try in a query: a column of its result, or a branch of its union.
 *
 * @param subject the function or operator, for the report
 */
record Item(String subject, String types, String sql) {}
