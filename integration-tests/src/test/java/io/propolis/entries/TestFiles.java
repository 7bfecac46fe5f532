package io.propolis.entries;

import io.propolis.cli.fuzz.generate.Shape;
import io.propolis.engine.catalog.Entry;
import io.propolis.rules.Families;
import io.propolis.sandbox.check.Expectations;
import io.propolis.sandbox.io.TextFiles;
import io.propolis.sandbox.plan.PlanFile;
import io.propolis.sandbox.plan.Step;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.script.Statement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code .plan} and {@code .q} files that are named after the bundled entries. */
public final class TestFiles {
  private static final Pattern SHAPE = Pattern.compile("-- Fuzzer shape: (\\w+)");
  private static final Pattern OTHER_TABLE =
      Pattern.compile("(?i)\\b(with|(from|join)\\s+(?![ab]\\b)\\w+)\\b");

  /**
   * A query over the tables {@code a} and {@code b}, after the settings under which a rule fires.
   */
  public record Trigger(List<Statement> settings, String query) {}

  private TestFiles() {}

  /** The catalog's entries, without those that the tests provide. */
  public static List<Entry> bundled() {
    return Families.catalog().distinct().stream()
        .filter(entry -> entry.rule().getClass().getName().startsWith("io.propolis.rules."))
        .toList();
  }

  /** The first such query of the rule's plan file. */
  public static Optional<Trigger> trigger(String rule) {
    List<Statement> settings = new ArrayList<>();
    for (Step step : planSteps(rule)) {
      Statement statement = step.statement();
      if (statement.sql().matches("(?is)set\\b.*")) {
        settings.add(statement);
      } else if (step.expected().firing().contains(rule)
          && statement.isQuery()
          && !OTHER_TABLE.matcher(Sql.words(statement.sql())).find()) {
        return Optional.of(new Trigger(settings, statement.sql()));
      }
    }
    return Optional.empty();
  }

  /** The shape of the fuzzer's that the rule's qtest names. */
  public static Optional<Shape> shape(String rule) {
    return SHAPE.matcher(qtest(rule)).results().findFirst().map(it -> Shape.valueOf(it.group(1)));
  }

  /** The directives of both files. */
  static List<Expectations> cases(String rule) {
    return Stream.concat(planSteps(rule).stream().map(Step::expected), qtestCases(rule).stream())
        .toList();
  }

  static List<Expectations> qtestCases(String rule) {
    return Script.parse(rule + ".q", qtest(rule)).statements().stream()
        .map(Expectations::of)
        .toList();
  }

  private static String qtest(String rule) {
    Path file = Path.of("ql/src/test/queries/clientpositive", rule + ".q");
    return Files.exists(file) ? TextFiles.read(file) : "";
  }

  private static List<Step> planSteps(String rule) {
    Path file = Path.of("plans", rule + ".plan");
    return Files.exists(file) ? PlanFile.read(file).steps() : List.of();
  }
}
