package io.propolis.cli.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.RuleInfo;
import io.propolis.rules.Families;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the rule reference in step with the rules. */
class RuleReferenceTest {
  private static final Path DOCS = Path.of("..", "docs");
  private static final List<RuleInfo> RULES = Families.catalog().describe();

  @Test
  void theTableIsWhatTheCommandPrints() throws IOException {
    Path page = DOCS.resolve("rules.md");
    String prose = Files.readString(page).replaceAll("(?m)^\\|.*\n", "");
    if (Boolean.getBoolean("test.output.overwrite")) {
      Files.writeString(page, prose + RulesCommand.table(RULES));
    }
    assertThat(page)
        .as("docs/rules.md, whose table -Dtest.output.overwrite=true writes")
        .hasContent(prose + RulesCommand.table(RULES));
  }

  /** A heading of one word in camel case is taken for a rule's. Workarounds have only the table. */
  @Test
  void eachRuleAndNoOtherHasAHeadingOnItsFamilysPage() throws IOException {
    List<String> documented = new ArrayList<>();
    try (Stream<Path> pages = Files.list(DOCS.resolve("rules"))) {
      for (Path page : pages.toList()) {
        Files.readAllLines(page).stream()
            .filter(line -> line.matches("## ([A-Z][a-z0-9]*){2,}"))
            .forEach(heading -> documented.add(page.getFileName() + ": " + heading));
      }
    }
    assertThat(documented)
        .containsExactlyInAnyOrderElementsOf(
            RULES.stream()
                .filter(rule -> !rule.family().equals("workaround"))
                .map(rule -> rule.family() + ".md: ## " + rule.name())
                .toList());
  }
}
