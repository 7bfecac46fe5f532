package io.propolis.repair;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.bench.StretchedQueries;
import io.propolis.sandbox.junit.HiveExtension;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A repaired plan grows in step with the number of its subqueries. */
class PlanGrowthTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE a (id INT, k INT, v INT);
          CREATE TABLE b (id INT, k INT, v INT);
          """);

  private static final String BY_EXTREMUM =
      "CASE WHEN EXISTS (SELECT 1 FROM b WHERE b.id = t.id AND b.v > t.v + %d) THEN v ELSE 0 END";
  private static final String BY_OUTER_VALUES =
      "(SELECT count(*) + %d FROM b WHERE b.id = t.id AND b.v > t.v)";

  @ParameterizedTest
  @ValueSource(ints = {7, 20, 70})
  void nestedInequalitiesScanOnceEach(int levels) {
    assertThat(scans(nested(BY_EXTREMUM, levels))).isEqualTo(levels + 1);
  }

  @Test
  void onlyTheFirstLevelsCopyTheirInput() {
    long ten = scans(nested(BY_OUTER_VALUES, 10));

    assertThat(scans(nested(BY_OUTER_VALUES, 20))).isEqualTo(ten + 10);
  }

  @Test
  void subqueriesSideBySideScanOnceEach() {
    String values =
        IntStream.range(0, 30).mapToObj(BY_EXTREMUM::formatted).collect(Collectors.joining(", "));

    assertThat(scans("SELECT " + values + " FROM a t")).isEqualTo(31);
  }

  /** Where no window can stand in, the outer values are read from their table once more. */
  @Test
  void stackedGroupingSetsDoNotCopyTheirCopies() {
    String value =
        "if(EXISTS (SELECT count(*) FROM b WHERE b.k < t.k GROUP BY ROLLUP (v) HAVING count(*) > %d), v, 0)";

    assertThat(scans(nested(value, 12))).isLessThan(12 * 10);
  }

  @Test
  void existsInsideExistsGrowsAtMostQuadratically() {
    String exists =
        StretchedQueries.nest(
            8,
            "true",
            i ->
                "EXISTS (SELECT count(*) FROM (SELECT id FROM b WHERE b.k = a.k UNION ALL SELECT 1) t"
                    + " HAVING count(*) > a.v AND %s)");

    assertThat(scans("SELECT id FROM a WHERE " + exists)).isLessThan(8 * 8 * 2);
  }

  @Test
  void notInInsideNotInScansOnceEach() {
    String rows =
        StretchedQueries.nest(
            10, "a", i -> "(SELECT * FROM b WHERE v NOT IN (SELECT v FROM %s t WHERE t.k < b.k))");

    assertThat(scans("SELECT * FROM " + rows + " z")).isLessThan(2 * 10);
  }

  private static String nested(String value, int levels) {
    String input = "a";
    for (int level = 0; level < levels; level++) {
      input = "(SELECT id, k, %s v FROM %s t)".formatted(value.formatted(level), input);
    }
    return "SELECT * FROM " + input + " z";
  }

  private static long scans(String query) {
    List<String> plan =
        HIVE.set("propolis.rules.disabled", "all")
            .set("propolis.rules.enabled", "repair")
            .session()
            .execute("EXPLAIN CBO " + query)
            .lines();
    assertThat(plan).anyMatch(line -> line.contains("repaired: Repair"));
    return plan.stream().filter(line -> line.contains("HiveTableScan")).count();
  }
}
