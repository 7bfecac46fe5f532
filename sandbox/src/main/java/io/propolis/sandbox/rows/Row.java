package io.propolis.sandbox.rows;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One row: each value as Hive prints it, or null for NULL. */
public record Row(List<@Nullable String> values) {
  /** As Hive's command line prints it: tab-separated, with the word NULL. */
  @Override
  public String toString() {
    return values.stream()
        .map(value -> Objects.toString(value, "NULL"))
        .collect(Collectors.joining("\t"));
  }
}
