package io.propolis.sandbox.qtest;

import io.propolis.sandbox.check.GoldenText;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.TextFiles;
import io.propolis.sandbox.qtest.QResult.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs {@code .q} files against their golden files, on the {@link EmbeddedHive}. */
public final class QTestRunner implements AutoCloseable {
  private final Stage stage;
  private final Mode mode;

  public QTestRunner(Suite suite, Mode mode) {
    this.stage = new Stage(suite);
    this.mode = mode;
  }

  public QResult run(QTest test) {
    try {
      QFile file = QFile.read(test.query());
      return file.reasonToSkip()
          .map(reason -> new QResult(Status.SKIPPED, reason))
          .orElseGet(() -> run(test, file));
    } catch (InputException | StatementException e) {
      return new QResult(Status.FAILED, String.valueOf(e.getMessage()));
    }
  }

  private QResult run(QTest test, QFile file) {
    if (file.statements().isEmpty()) {
      throw new InputException(test.name() + " has no statement");
    }
    Masker masker = new Masker(file);
    GoldenRows goldenRows =
        mode == Mode.ROWS_ONLY ? new GoldenRows(file, TextFiles.read(test.golden())) : null;
    List<String> problems =
        stage.play(
            file,
            Map.of(),
            session -> {
              FileRun run = new FileRun(session, goldenRows);
              run.run(file);
              List<String> found = new ArrayList<>(run.problems());
              wrongEnding(test, run, session)
                  .or(() -> checkOutput(test, file, masked(test, session, masker)))
                  .ifPresent(found::add);
              return found;
            });
    if (!problems.isEmpty()) {
      return new QResult(Status.FAILED, String.join("\n", problems));
    }
    return new QResult(mode == Mode.OVERWRITE ? Status.WRITTEN : Status.PASSED, "");
  }

  private static Optional<String> wrongEnding(QTest test, FileRun run, QSession session) {
    if (!test.negative()) {
      return run.failure().filter(message -> !session.ignoresErrors());
    }
    return run.failure().isPresent()
        ? Optional.empty()
        : Optional.of(test.name() + " is a negative test, but no statement failed");
  }

  private static List<String> masked(QTest test, QSession session, Masker masker) {
    if (!test.negative()) {
      masker.addPartialMasks(
          session.hive().get("hive.qtest.additional.partial.mask.pattern"),
          session.hive().get("hive.qtest.additional.partial.mask.replacement.text"));
    }
    return masker.mask(session.output());
  }

  private Optional<String> checkOutput(QTest test, QFile file, List<String> actual) {
    if (mode == Mode.OVERWRITE) {
      GoldenText.write(test.golden(), actual);
    }
    if (mode != Mode.COMPARE) {
      return Optional.empty();
    }
    Path saved = EmbeddedHive.directory().resolve("qfile-results").resolve(test.name() + ".out");
    GoldenText.write(saved, actual);
    if (!Files.exists(test.golden())) {
      return Optional.of(
          "There is no %s. Read %s, then run with -Dtest.output.overwrite=true"
              .formatted(test.golden(), saved));
    }
    List<String> expected = TextFiles.read(test.golden()).lines().toList();
    boolean sorts = file.isMarked("SORT_BEFORE_DIFF");
    return GoldenText.diff(
        test.golden().toString(),
        sorts ? expected.stream().sorted().toList() : expected,
        saved.toString(),
        sorts ? actual.stream().sorted().toList() : actual);
  }

  @Override
  public void close() {
    stage.close();
  }
}
