package io.propolis.engine.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlFileTest {
  private final List<List<String>> announced = new ArrayList<>();
  private long now;
  private Path path;
  private ControlFile file;

  @BeforeEach
  void open(@TempDir Path folder) {
    path = folder.resolve("propolis.properties");
    file = new ControlFile(path, () -> now, (entries, problems) -> announced.add(problems));
  }

  private Map<String, String> later() {
    now += TimeUnit.SECONDS.toNanos(1);
    return file.entries();
  }

  @Test
  void followsAFileThatComesChangesAndGoes() throws IOException {
    Files.writeString(path, "propolis.mode=on");
    assertThat(file.entries()).isEmpty();
    assertThat(later()).containsExactly(entry("propolis.mode", "on"));
    Files.writeString(path, "propolis.mode=off");
    assertThat(later()).containsExactly(entry("propolis.mode", "off"));
    later();
    Files.delete(path);
    assertThat(later()).isEmpty();
    assertThat(announced).hasSize(3);
  }

  @Test
  void aMistypedOrEmptyModeLeavesTheLastGoodOne() throws IOException {
    Files.writeString(path, "propolis.mode=of");
    assertThat(later()).isEmpty();
    Files.writeString(path, "propolis.mode=off");
    later();
    for (String mistake : new String[] {"no", ""}) {
      Files.writeString(path, "propolis.log=false\npropolis.mode=" + mistake);
      assertThat(later())
          .containsOnly(entry("propolis.mode", "off"), entry("propolis.log", "false"));
    }
    assertThat(announced).last().asString().contains("'' is not a mode");
  }

  @Test
  void takesLinesAsPeopleTypeThemAndNamesTheRest() throws IOException {
    Files.writeString(
        path,
        "\uFEFFpropolis.mode=on\r\n# note\r\n\r\n SET propolis.mode = off; # incident\r\n"
            + "propolis.rules.disabled=A, B,\r\nhive.cbo.enable=false\r\npropolis.force");
    assertThat(later())
        .containsExactly(entry("propolis.mode", "off"), entry("propolis.rules.disabled", "A, B,"));
    assertThat(announced.get(0))
        .containsExactly(
            "line 4 replaces an earlier value of propolis.mode",
            "line 6 is not of the form propolis.KEY=VALUE",
            "line 7 is not of the form propolis.KEY=VALUE");
  }

  @Test
  void keepsItsSettingsWhileItCannotBeReadAndSaysSoOnce() throws IOException {
    Files.writeString(path, "propolis.mode=off");
    later();
    Files.delete(path);
    Files.createDirectory(path);
    later();
    assertThat(later()).containsExactly(entry("propolis.mode", "off"));
    assertThat(announced).hasSize(2).last().asString().contains("cannot be read");
  }
}
