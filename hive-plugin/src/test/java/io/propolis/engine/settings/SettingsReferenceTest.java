package io.propolis.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the two tables of settings in step with their declarations. */
class SettingsReferenceTest {
  private static final Path PAGE = Path.of("..", "docs", "settings.md");
  private static final String HEAD = "| Setting | Default | Meaning |\n|---|---|---|\n";

  @Test
  void theTablesAreTheDeclarations() throws IOException {
    String expected =
        Pattern.compile(Pattern.quote(HEAD) + "(\\|.*\n)*")
            .matcher(Files.readString(PAGE))
            .replaceAll(old -> Matcher.quoteReplacement(table(isOfPass(old.group()))));
    if (Boolean.getBoolean("test.output.overwrite")) {
      Files.writeString(PAGE, expected);
    }
    assertThat(Files.readString(PAGE))
        .as("docs/settings.md, whose tables -Dtest.output.overwrite=true writes")
        .isEqualTo(expected)
        .contains(table(false), table(true));
  }

  private static boolean isOfPass(String text) {
    return text.contains("propolis.pass.");
  }

  private static String table(boolean ofPasses) {
    return Setting.all().stream()
        .filter(setting -> isOfPass(setting.key) == ofPasses)
        .map(it -> "| `%s` | %s| %s |\n".formatted(it.key, shown(it.defaultValue), it.meaning))
        .collect(Collectors.joining("", HEAD, ""));
  }

  private static String shown(Object value) {
    return value.equals("") || value.equals(Integer.MAX_VALUE)
        ? ""
        : "`" + value.toString().toLowerCase(Locale.ROOT).replace('_', '-') + "` ";
  }
}
