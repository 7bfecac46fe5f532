package io.propolis.cli.bench;

import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query to measure or, in a group with a {@link Warehouse}, a write.
 *
 * <p>A shape's file has the parts {@code -- setup}, {@code -- reset}, {@code -- query} and {@code
 * -- reference}, of which only the query is required. It runs on the tables of the group that its
 * directory is named after. A reference has the same rows on that data, which proves nothing for
 * other data.
 *
 * @param setup statements that run once before it, in its own session
 * @param reset statements that run before each run of it, and are not timed
 * @param reference the same query as an expert would rewrite it, if there is one
 */
public record Workload(
    String name,
    String group,
    List<Statement> setup,
    List<Statement> reset,
    String query,
    @Nullable String reference) {
  /** Creates one that needs no reset. */
  public Workload(
      String name, String group, List<Statement> setup, String query, @Nullable String reference) {
    this(name, group, setup, List.of(), query, reference);
  }

  /**
   * Reads a shape: a script in which the comment lines {@code setup}, {@code reset}, {@code query}
   * and {@code reference} each start a section. A script with none of them is one query.
   */
  static Workload ofShape(String name, String group, Script script) {
    List<Statement> setup = new ArrayList<>();
    List<Statement> reset = new ArrayList<>();
    List<Statement> queries = new ArrayList<>();
    List<Statement> references = new ArrayList<>();
    Map<String, List<Statement>> sections =
        Map.of("setup", setup, "reset", reset, "query", queries, "reference", references);
    List<Statement> section = queries;
    for (Statement statement : script.statements()) {
      for (String comment : statement.comments()) {
        section = sections.getOrDefault(comment.toLowerCase(Locale.ROOT), section);
      }
      section.add(statement);
    }
    if (queries.size() != 1 || references.size() > 1) {
      throw new InputException(
          ("%s: a shape has one statement after \"-- query\" and at most one after"
                  + " \"-- reference\"; found %d and %d")
              .formatted(name, queries.size(), references.size()));
    }
    String reference = references.isEmpty() ? null : measurable(references.get(0), group);
    return new Workload(name, group, setup, reset, measurable(queries.get(0), group), reference);
  }

  private static String measurable(Statement statement, String group) {
    boolean writes =
        Tables.ofGroup(group).isWritable() && !WrittenTables.of(statement.sql()).isEmpty();
    if (!statement.isQuery() && !writes) {
      throw new InputException(
          statement.location()
              + ": not a query; other statements go after \"-- setup\", and a write to a table is timed only in a folder named etl, load, skew or star");
    }
    return statement.sql();
  }

  /** Whether this is a former cross product, at a size that stock Hive would need hours for. */
  boolean isTooLargeForStock() {
    return group.equals("scaling");
  }

  Workload withReference(String sql) {
    return new Workload(name, group, setup, reset, query, sql);
  }
}
