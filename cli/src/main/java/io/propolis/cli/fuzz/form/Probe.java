package io.propolis.cli.fuzz.form;

import io.propolis.sandbox.rows.Rows;
import java.util.List;
import java.util.Set;

/** A statement that shows one aspect of what a write has left. */
public record Probe(Aspect aspect, String sql) {
  /** What a probe shows. */
  public enum Aspect {
    /** The target's rows: the query's columns, then any others. */
    ROWS,
    /** The rows of a multi-insert's other target. */
    SECOND_TARGET,
    /** Whether a generated key repeats. The keys themselves depend on the tasks. */
    REPEATED_KEYS,
    /** The folders below the target's, without their write ids. */
    FOLDERS
  }

  /** Returns the part of the statement's result that two runs must share. */
  public List<String> digest(Rows result) {
    List<String> lines = result.lines();
    return switch (aspect) {
      case ROWS, SECOND_TARGET -> lines.stream().sorted().toList();
      case REPEATED_KEYS ->
          Set.copyOf(lines).size() < lines.size() ? List.of("a key repeats") : List.of();
      case FOLDERS ->
          lines.stream()
              .filter(line -> line.startsWith("d"))
              .map(line -> line.replaceFirst(".*\\.db/", ""))
              .map(path -> path.replaceAll("(base|delta)(_\\d{7})+", "$1"))
              // Merging leaves this in place of the folder of a branch that it has emptied.
              .map(path -> path.replaceAll("-tmp\\.(HIVE_UNION_SUBDIR_\\d+)\\.moved", "$1"))
              .sorted()
              .toList();
    };
  }
}
