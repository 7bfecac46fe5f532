package io.propolis.api.plan;

import io.propolis.api.Plans;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/**
 * Marks a join that Hive's shared work is to compute once for all its readers. The mark is in the
 * names of the columns, since nothing else outlives Hive's translation of a plan into operators.
 *
 * <p>The engine keeps Hive from pruning those columns differently for each reader. If Hive does not
 * merge the copies even so, the statement is compiled again with {@link PlanSettings#sharesWork}
 * false.
 */
public final class SharedPlans {
  private static final Pattern COLUMN = Pattern.compile("(\\$shared\\d+)_\\d+");

  private SharedPlans() {}

  /** Wraps a plan in a mark that no part of the statement's whole plan has yet. */
  public static RelNode mark(RelNode plan, RelNode root) {
    long number = Plans.nodes(root).stream().filter(SharedPlans::isMark).count() + 1;
    List<String> names =
        IntStream.range(0, Subplans.width(plan))
            .mapToObj(column -> "$shared" + number + "_" + column)
            .collect(Collectors.toList());
    return Projections.renamed(plan, names);
  }

  /** Returns whether an operator is such a mark. */
  public static boolean isMark(RelNode rel) {
    return rel instanceof Project
        && rel.getRowType().getFieldNames().stream().anyMatch(name -> markOf(name).isPresent());
  }

  /** Returns the mark in a column's name. */
  public static Optional<String> markOf(@Nullable String column) {
    return Optional.ofNullable(column)
        .map(COLUMN::matcher)
        .filter(Matcher::matches)
        .map(name -> name.group(1));
  }
}
