package io.propolis.estimates;

import static org.junit.jupiter.api.Assertions.assertFalse;

import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Projections;
import io.propolis.cli.tpcds.Queries;
import io.propolis.cli.tpcds.Tpcds;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.rel2sql.RelToSqlConverter;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.dialect.HiveSqlDialect;
import org.junit.jupiter.api.Test;

/**
 * Prints the q-error of the estimates on TPC-DS, beside Hive's. It is a measurement that needs the
 * data, so it runs only by name: see docs/statistics.md.
 */
class EstimateAccuracy {
  /** Each costs a query to count. */
  private static final int MAX_PER_KIND = 60;

  private static final List<Variant> VARIANTS = List.of(Variant.STANDARD, Variant.NO_STATISTICS);

  /** Taken before Hive starts, which sends standard output to its log. */
  private static final PrintWriter OUT = new PrintWriter(System.out, true);

  private record Guess(Estimate ours, double original) {}

  private record Operator(String kind, String sql) {}

  @Test
  void measure() {
    try (EmbeddedSession session = EmbeddedHive.get().openSession()) {
      Map<Variant, Map<Operator, Guess>> guesses = new LinkedHashMap<>();
      for (Variant variant : VARIANTS) {
        Tpcds.use(session, variant, OUT);
        guesses.put(variant, estimateAll(session));
      }
      // The order of the joins differs with the statistics, so only what both plans have counts.
      List<Operator> common = new ArrayList<>(guesses.get(Variant.STANDARD).keySet());
      common.retainAll(guesses.get(Variant.NO_STATISTICS).keySet());
      Tpcds.use(session, Variant.STANDARD, OUT);
      for (String kind : List.of("Filter", "Join", "Aggregate")) {
        Map<Operator, Double> truths =
            count(session, common.stream().filter(it -> it.kind().equals(kind)).toList());
        assertFalse(truths.isEmpty());
        VARIANTS.forEach(variant -> print(kind, variant, truths, guesses.get(variant)));
      }
    }
  }

  private static Map<Operator, Guess> estimateAll(EmbeddedSession session) {
    Map<Operator, Guess> found = new LinkedHashMap<>();
    for (String query : Queries.all().values()) {
      Onlooker.watch(
          session,
          query,
          (plan, statistics) -> {
            for (RelNode rel : Plans.nodes(Plans.detach(plan))) {
              describe(rel)
                  .ifPresent(
                      it ->
                          found.putIfAbsent(
                              it,
                              new Guess(
                                  statistics.rows(rel),
                                  rel.getCluster().getMetadataQuery().getRowCount(rel))));
            }
          });
    }
    return found;
  }

  /** Leaves out what is trivial to estimate, and what Calcite cannot write as SQL. */
  private static Optional<Operator> describe(RelNode rel) {
    boolean telling =
        rel instanceof Filter filter
            ? RelOptUtil.conjunctions(filter.getCondition()).stream()
                .anyMatch(it -> !it.isA(SqlKind.IS_NOT_NULL))
            : rel instanceof Join
                || (rel instanceof Aggregate aggregate && aggregate.getGroupCount() > 0);
    if (!telling) {
      return Optional.empty();
    }
    SqlDialect dialect =
        new HiveSqlDialect(HiveSqlDialect.DEFAULT_CONTEXT.withIdentifierQuoteString("`")) {
          @Override
          protected boolean allowsAs() {
            return true;
          }
        };
    try {
      String sql =
          new RelToSqlConverter(dialect)
              .visitRoot(Projections.of(rel, List.of(new Calls(rel).bool(true))))
              .asStatement()
              .toSqlString(dialect)
              .getSql();
      String kind = rel instanceof Filter ? "Filter" : rel instanceof Join ? "Join" : "Aggregate";
      return Optional.of(
          new Operator(
              kind,
              sql.replaceAll("`tpcds\\w*`\\.", "")
                  .replace("VARCHAR(2147483647)", "STRING")
                  .replace("TIMESTAMP(9)", "TIMESTAMP")));
    } catch (RuntimeException | AssertionError e) {
      return Optional.empty();
    }
  }

  /** Counts the true rows of evenly spaced operators. */
  private static Map<Operator, Double> count(EmbeddedSession session, List<Operator> operators) {
    Map<Operator, Double> truths = new LinkedHashMap<>();
    for (int i = 0; i < operators.size(); i += 1 + operators.size() / MAX_PER_KIND) {
      try {
        String rows =
            session
                .execute("SELECT count(*) FROM (" + operators.get(i).sql() + ") counted")
                .lines()
                .get(0);
        truths.put(operators.get(i), Double.valueOf(rows));
      } catch (StatementException e) {
        OUT.println("Hive does not read the SQL of one " + operators.get(i).kind());
      }
    }
    return truths;
  }

  private static void print(
      String kind, Variant variant, Map<Operator, Double> truths, Map<Operator, Guess> guesses) {
    long inRange =
        truths.keySet().stream()
            .filter(
                it ->
                    guesses.get(it).ours().low() / 2 <= Math.max(1, truths.get(it))
                        && truths.get(it) <= 2 * guesses.get(it).ours().high())
            .count();
    OUT.printf(
        "| %s | %d | %s | %s | %s | %d%% |%n",
        kind,
        truths.size(),
        variant,
        errors(truths, it -> guesses.get(it).original()),
        errors(truths, it -> guesses.get(it).ours().value()),
        100 * inRange / truths.size());
  }

  /** Gives the median and the 90th percentile. */
  private static String errors(Map<Operator, Double> truths, ToDoubleFunction<Operator> estimate) {
    double[] errors =
        truths.keySet().stream()
            .mapToDouble(
                it -> Math.max(1, estimate.applyAsDouble(it)) / Math.max(1, truths.get(it)))
            .map(ratio -> Math.max(ratio, 1 / ratio))
            .sorted()
            .toArray();
    return "%.2f, %.1f".formatted(errors[errors.length / 2], errors[errors.length * 9 / 10]);
  }
}
