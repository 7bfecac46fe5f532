package io.propolis.entries;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.bench.Workload;
import io.propolis.cli.fuzz.RuleChoice;
import io.propolis.engine.catalog.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What each bundled rule, repair and workaround must come with. It starts no Hive. */
class EveryEntryTest {
  private static final List<Entry> ENTRIES = TestFiles.bundled();

  /** A heading, or the start of a table's row, with a name in camel case. */
  private static final Pattern DOCUMENTED =
      Pattern.compile("(?:## |\\| `)((?:[A-Z][a-z0-9]+){2,})(?:`.*)?");

  /** The entries that no file can make act, and the class that does. */
  private static final Map<String, String> TESTED_IN_JAVA =
      Map.of(
          "RepairMixedSnapshots", "storage/SnapshotsTest",
          "GiveHiveEstimates", "estimates/SamplingTest",
          "BroadcastSmallInput", "estimates/BroadcastSmallInputTest");

  @Test
  void hasACaseInWhichItActsAndATestOfRows() {
    assertThat(names())
        .as("entries without a NAME.q, or without a fires or repairs in it or in NAME.plan")
        .filteredOn(
            name ->
                TestFiles.qtestCases(name).isEmpty()
                    || TestFiles.cases(name).stream()
                        .noneMatch(it -> it.firing().contains(name) || it.repairs().contains(name)))
        .containsExactlyInAnyOrderElementsOf(TESTED_IN_JAVA.keySet());
    TESTED_IN_JAVA.forEach(
        (name, test) ->
            assertThat(Path.of("src/test/java/io/propolis", test + ".java"))
                .content()
                .contains(name));
  }

  /**
   * The other two need a write and a storage handler. Their tests switch Propolis off themselves.
   */
  @Test
  void showsStockHivesFaultIfItIsARepair() {
    assertThat(ENTRIES)
        .filteredOn(entry -> entry.role() == Entry.Role.REPAIR)
        .map(Entry::name)
        .as("repairs whose NAME.q has no propolis:repairs")
        .filteredOn(
            name ->
                TestFiles.qtestCases(name).stream().noneMatch(it -> it.repairs().contains(name)))
        .containsExactlyInAnyOrder("RepairBranchFilter", "RepairMixedSnapshots");
  }

  /** Workarounds have only their row in {@code docs/rules.md}. */
  @Test
  void hasAHeadingOrARowOnItsFamilysPage() throws IOException {
    List<String> documented = new ArrayList<>();
    try (Stream<Path> pages = Files.list(Path.of("../docs/rules"))) {
      for (Path page : pages.toList()) {
        Files.readAllLines(page).stream()
            .map(DOCUMENTED::matcher)
            .filter(Matcher::matches)
            .forEach(line -> documented.add(page.getFileName() + ": " + line.group(1)));
      }
    }

    assertThat(documented)
        .containsExactlyInAnyOrderElementsOf(
            ENTRIES.stream()
                .filter(entry -> entry.role() != Entry.Role.WORKAROUND)
                .map(entry -> entry.info().family() + ".md: " + entry.name())
                .toList());
  }

  @Test
  void hasAStretchedStatementOrAReasonForNone() {
    List<String> stretched =
        Stream.concat(Stretches.ofRules(1).stream(), Stretches.ofWovenEntries(1).stream())
            .map(Workload::name)
            .toList();

    assertThat(names())
        .as("entries whose NAME.plan has no fires over the tables a and b")
        .filteredOn(name -> !stretched.contains(name))
        .containsExactlyInAnyOrderElementsOf(Stretches.UNSTRETCHED.keySet());
  }

  /** {@link RuleChoice} says which entries the fuzzer need not reach, and why. */
  @Test
  void namesTheFuzzersShapeThatReachesIt() {
    assertThat(RuleChoice.of(ENTRIES.stream().map(Entry::info).toList(), List.of()).tested())
        .isNotEmpty()
        .as("rules whose NAME.q has no line '-- Fuzzer shape: SHAPE'")
        .filteredOn(name -> RuleChoice.mustFire(name) && TestFiles.shape(name).isEmpty())
        .isEmpty();
  }

  private static List<String> names() {
    return ENTRIES.stream().map(Entry::name).toList();
  }
}
