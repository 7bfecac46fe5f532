package io.propolis.bounds;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.Thorough;
import io.propolis.api.spi.StepCounter;
import io.propolis.cli.bench.StretchedQueries;
import io.propolis.cli.bench.Workload;
import io.propolis.cli.tpcds.Tpcds;
import io.propolis.cli.tpcds.Variant;
import io.propolis.entries.Stretches;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Planning is bounded: by counted steps, and with no pass reaching a limit. */
@SuppressWarnings("NullAway.Init") // JUnit opens the session.
@Thorough
class StretchTest {
  private static final List<String> STOCK_KEEPS_STACKED =
      List.of(
          "BinRangeJoin",
          "BypassNullJoinKeys",
          "DeriveFilterFromDisjunction",
          "ExplodeArrayContainsJoin",
          "FilterTopRowsByExtremum",
          "InferInequalityAcrossJoin",
          "InferNotNullFromAggregate",
          "PushSemiJoinBelowJoin",
          "RemoveUnusedOuterJoin",
          "SplitDisjunctiveJoin",
          "TightenOuterJoin",
          "UnwrapComparison");

  private static final Pattern SET = Pattern.compile("(?i)set\\s+(.*?)\\s*=\\s*(.*)");

  private static EmbeddedSession hive;

  private record Planned(Explain explain, long steps) {}

  @BeforeAll
  static void open() {
    hive =
        EmbeddedHive.get()
            .openSession(
                Map.of(
                    "propolis.force", "true",
                    "propolis.strict", "true",
                    // A statement that misses its deadline must not keep the compile lock.
                    "hive.driver.parallel.compilation", "true",
                    // This rule of Hive's own takes exponential time over doubling subqueries.
                    "hive.cardinality.preserving.join.optimization.factor", "0"));
    Tpcds.use(hive, Variant.EMPTY_SCALE_1, new PrintWriter(Writer.nullWriter()));
  }

  @AfterAll
  static void close() {
    hive.close();
  }

  private static Planned plan(Workload workload) {
    Map<String, String> settings = new HashMap<>();
    List<Statement> tables = new ArrayList<>();
    for (Statement statement : workload.setup()) {
      Matcher set = SET.matcher(statement.sql());
      if (set.matches()) {
        settings.put(set.group(1), set.group(2));
      } else {
        tables.add(statement);
      }
    }
    StepCounter steps = new StepCounter(taken -> {});
    Explain explain =
        hive.with(
            settings,
            () -> {
              new Script(tables).execute(hive);
              return Deadlines.meet(() -> steps.during(() -> hive.explainCbo(workload.query())));
            });
    assertThat(explain.warnings()).isEmpty();
    return new Planned(explain, steps.taken());
  }

  private static Stream<String> acting(Planned planned) {
    return Stream.concat(
        planned.explain().acted().stream(), planned.explain().checksValues().stream());
  }

  private static Stream<DynamicTest> pairs(
      List<Workload> small, List<Workload> large, BiConsumer<Workload, Workload> check) {
    return IntStream.range(0, small.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    small.get(i).name(), () -> check.accept(small.get(i), large.get(i))));
  }

  /** Most of these work on Hive's own structures, where no steps are counted. */
  @TestFactory
  Stream<DynamicTest> wovenEntryActsOnWideAndDeepInput() {
    return Stretches.ofWovenEntries(30).stream()
        .map(
            workload ->
                DynamicTest.dynamicTest(
                    workload.name(),
                    () -> {
                      Explain explain =
                          hive.with(Map.of("propolis.explain", "rules"), () -> plan(workload))
                              .explain();

                      assertThat(
                              Stream.of(
                                      explain.acted(),
                                      explain.workedAround(),
                                      explain.checksValues())
                                  .flatMap(List::stream))
                          .as(workload.name())
                          .contains(workload.name());
                    }));
  }

  /** Steps grow over tenfold where a condition on the wide sum is carried down the deep stack. */
  @TestFactory
  Stream<DynamicTest> ruleActsOnWideAndDeepInputInFewSteps() {
    return pairs(
        Stretches.ofRules(10),
        Stretches.ofRules(100),
        (small, large) -> {
          // Our window would leave the repairs of Hive's nothing to do.
          Map<String, String> rules =
              small.name().startsWith("Repair")
                  ? Map.of("propolis.rules.disabled", "WindowInBuckets")
                  : Map.of();
          Planned ten = hive.with(rules, () -> plan(small));
          Planned hundred = hive.with(rules, () -> plan(large));

          assertThat(acting(ten)).as(small.name()).contains(small.name());
          assertThat(acting(hundred)).as(small.name()).contains(large.name());
          assertThat(hundred.steps()).as(small.name()).isBetween(ten.steps(), 30 * ten.steps());
        });
  }

  /**
   * Quadratic work grows a hundredfold. Forcing rules would skip the estimates, which recurse too.
   */
  @TestFactory
  Stream<DynamicTest> chainTakesAboutQuadraticStepsAtMost() {
    return pairs(
        StretchedQueries.chains(10),
        StretchedQueries.chains(100),
        (small, large) -> {
          Map<String, String> byEstimates = Map.of("propolis.force", "false");
          long ten = hive.with(byEstimates, () -> plan(small)).steps();
          long hundred = hive.with(byEstimates, () -> plan(large)).steps();

          assertThat(hundred).as(small.name()).isBetween(ten, 150 * ten);
        });
  }

  /**
   * The column {@code v} stands for two billion nodes. Under an aggregate or a pushed filter, stock
   * Hive spells those out itself, so these are the queries that it compiles.
   */
  @TestFactory
  Stream<DynamicTest> doublingSubqueriesAreNotInlined() {
    return StretchedQueries.overDoublings(30).stream()
        .filter(query -> STOCK_KEEPS_STACKED.contains(query.name()))
        .map(
            query ->
                DynamicTest.dynamicTest(
                    query.name(),
                    () -> assertThat(plan(query).steps()).as(query.name()).isLessThan(60_000)));
  }
}
