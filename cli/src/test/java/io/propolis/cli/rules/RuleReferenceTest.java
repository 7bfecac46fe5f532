package io.propolis.cli.rules;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.RuleInfo;
import io.propolis.rules.Families;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Keeps the index of rules in step with the catalog, and with the pages that it links to. */
class RuleReferenceTest {
  private static final Path DOCS = Path.of("..", "docs");

  @Test
  void theIndexListsEveryRule() throws IOException {
    Path page = DOCS.resolve("rules.md");
    String expected = Files.readString(page).split("(?m)^## ", 2)[0] + index();
    if (Boolean.getBoolean("test.output.overwrite")) {
      Files.writeString(page, expected);
    }
    assertThat(page)
        .as("docs/rules.md, whose sections -Dtest.output.overwrite=true writes")
        .hasContent(expected);
  }

  private static String index() throws IOException {
    Map<String, List<RuleInfo>> families =
        Families.catalog().describe().stream()
            .sorted(Comparator.comparing(RuleInfo::name))
            .collect(groupingBy(RuleInfo::family, TreeMap::new, toList()));
    List<RuleInfo> workarounds = families.remove("workaround");
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, List<RuleInfo>> family : families.entrySet()) {
      String page = "rules/" + family.getKey() + ".md";
      StringJoiner links = new StringJoiner(",\n");
      for (RuleInfo rule : family.getValue()) {
        links.add("[%s](%s#%s)".formatted(rule.name(), page, anchor(page, rule.name())));
      }
      text.append("## [%s](%s)\n\n%s\n\n".formatted(family.getKey(), page, links));
    }
    text.append("## [workaround](rules/workaround.md)\n\n| Workaround | Bug |\n|---|---|\n");
    workarounds.forEach(rule -> text.append("| " + rule.name() + " | " + rule.summary() + " |\n"));
    return text.toString();
  }

  /** Returns the anchor of a rule's own heading, or of the heading above its row in a table. */
  private static String anchor(String page, String rule) throws IOException {
    String heading = "";
    for (String line : Files.readAllLines(DOCS.resolve(page))) {
      if (line.startsWith("## ")) {
        heading = line.substring("## ".length());
      }
      if (heading.equals(rule) || line.startsWith("| `" + rule + "`")) {
        return heading.toLowerCase(Locale.ROOT).replace(' ', '-').replaceAll("[^a-z0-9-]", "");
      }
    }
    throw new AssertionError("docs/" + page + " has no heading or row for " + rule);
  }
}
