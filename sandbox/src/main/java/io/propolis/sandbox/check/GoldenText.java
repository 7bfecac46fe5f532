package io.propolis.sandbox.check;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import io.propolis.sandbox.io.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compares output with what a file records, and records it. */
public final class GoldenText {
  private static final int DIFF_CONTEXT = 3;
  private static final int DIFF_LINES_SHOWN = 100;

  private GoldenText() {}

  /** The start of a unified diff, if the lines differ. */
  public static Optional<String> diff(
      String expectedName, List<String> expected, String actualName, List<String> actual) {
    if (expected.equals(actual)) {
      return Optional.empty();
    }
    List<String> diff =
        UnifiedDiffUtils.generateUnifiedDiff(
            expectedName, actualName, expected, DiffUtils.diff(expected, actual), DIFF_CONTEXT);
    int hidden = diff.size() - DIFF_LINES_SHOWN;
    return Optional.of(
        diff.stream().limit(DIFF_LINES_SHOWN).collect(Collectors.joining("\n"))
            + (hidden > 0 ? "\n... and " + hidden + " more lines" : ""));
  }

  public static void write(Path file, List<String> lines) {
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, lines);
    } catch (IOException e) {
      throw new InputException("Cannot write " + file + ": " + e, e);
    }
  }
}
