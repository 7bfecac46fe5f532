package io.propolis.cli.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.RuleInfo;
import io.propolis.rules.Families;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
}
