package io.propolis.entries;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.engine.catalog.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every reason for which a bundled rule declines has a case. */
class DeclineReasonsTest {
  private static final Path RULES = Path.of("../hive-plugin/src/main/java/io/propolis/rules");

  /** Comments, and the summary that a rule's constructor passes on. */
  private static final Pattern NO_REASONS =
      Pattern.compile("/\\*.*?\\*/|//[^\n]*|\\bsuper\\(.*?\\);\n", Pattern.DOTALL);

  private static final Pattern STRING = Pattern.compile("\"((?:[^\"\\\\\n]|\\\\.)*)\"");

  /** Conditions of correctness that no statement reaches on the supported versions of Hive. */
  private static final List<String> OUT_OF_REACH =
      List.of(
          // Hive cannot compile GROUPING__ID beside DISTINCT under a single grouping set.
          "DistinctGroups: the query reads GROUPING__ID",
          "SplitMixedDistinctAggregate: the query reads GROUPING__ID",
          // Each of them has the members that the decoders need.
          "DecodeOrcInBatches: this version of ORC is unknown",
          // Hive drops repeated sets when it builds the aggregate.
          "SplitGroupingSets: a set is repeated",
          // Hive casts the bound to such a type, and Bounds then derives nothing.
          "PushHavingOnExtremum: Hive has more than one order for the type");

  /** A rule's own reasons need a case in its own files. Those of a shared class need any case. */
  @Test
  void eachHasACase() throws IOException {
    List<String> entries = TestFiles.bundled().stream().map(Entry::name).toList();
    List<Map.Entry<String, String>> cases =
        entries.stream()
            .flatMap(name -> TestFiles.cases(name).stream())
            .flatMap(expected -> expected.refusals().stream())
            .filter(refusal -> !refusal.getValue().isEmpty())
            .toList();
    List<String> untested = new ArrayList<>();
    try (Stream<Path> files = Files.walk(RULES)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".java")).toList()) {
        String type = String.valueOf(file.getFileName()).replace(".java", "");
        for (String reason : reasonsIn(Files.readString(file))) {
          if (cases.stream()
              .filter(it -> !entries.contains(type) || it.getKey().equals(type))
              .map(Map.Entry::getValue)
              .noneMatch(text -> reason.contains(text) || text.contains(reason))) {
            untested.add(type + ": " + reason);
          }
        }
      }
    }

    assertThat(untested)
        .as("reasons that no declines directive has")
        .containsExactlyInAnyOrderElementsOf(OUT_OF_REACH);
  }

  /** In a class that gives verdicts, each string of several words is taken for a reason. */
  private static List<String> reasonsIn(String source) {
    String code = NO_REASONS.matcher(source).replaceAll("").replaceAll("\"\\s*\\+\\s*\"", "");
    if (!code.contains("Verdict")) {
      return List.of();
    }
    return STRING
        .matcher(code)
        .results()
        .map(string -> string.group(1).replaceFirst("%.*", "").strip())
        .filter(text -> text.contains(" "))
        .toList();
  }
}
