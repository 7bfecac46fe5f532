package io.propolis.cli.fuzz;

import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.fuzz.generate.Shape;
import io.propolis.cli.fuzz.judge.Arbiter;
import io.propolis.cli.fuzz.judge.HiveEngine;
import io.propolis.rules.Families;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code propolis fuzz}. */
@Command(
    name = "fuzz",
    description = {
      "Runs random queries and writes on stock Hive and with the rules forced on, and compares.",
      "Fails if the plugin is at fault, or if a rule never fired."
    },
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class FuzzCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--seed", paramLabel = "N", description = "Repeats a run. Default: random.")
  private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

  @Option(
      names = "--queries",
      paramLabel = "N",
      description = "Statements to execute. Default: ${DEFAULT-VALUE}.")
  private int queries = 200;

  @Option(
      names = "--writes",
      paramLabel = "PERCENT",
      description = "The share of writes among them. Default: ${DEFAULT-VALUE}.")
  private int writePercent = 33;

  @Option(
      names = "--only",
      paramLabel = "CHECK",
      description = "faults: lets a rule stay silent. firing: only plans, until all have fired.")
  private @Nullable String only;

  @Option(
      names = "--minutes",
      paramLabel = "N",
      description = "Starts no statement after this time. Default: no limit.")
  private @Nullable Integer minutes;

  @Option(
      names = "--rules",
      paramLabel = "NAME",
      split = ",",
      description = "Tests only these rules or families. Repairs stay on.")
  private List<String> ruleNames = new ArrayList<>();

  @Option(
      names = "--shapes",
      paramLabel = "NAME",
      split = ",",
      description = "Draws only these kinds of query, such as join_graph.")
  private List<String> shapeNames = new ArrayList<>();

  @Option(
      names = "--hunt",
      description = "Looks for Hive's own faults: runs it, with repairs only, against DuckDB.")
  private boolean hunt;

  @Option(
      names = "--quick",
      description = "Skips stock Hive where DuckDB confirms the plugin's rows.")
  private boolean quick;

  @Option(
      names = "--shrink",
      paramLabel = "N",
      description = "Attempts to make each finding smaller. Default: ${DEFAULT-VALUE}.")
  private int shrinkAttempts = 120;

  @Option(
      names = "--max-faults",
      paramLabel = "N",
      description = "Stops at this many faults of the plugin. Default: ${DEFAULT-VALUE}.")
  private int mostFaults = 10;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "The folder for findings. Default: .sandbox/fuzz.")
  private Path output = EmbeddedHive.directory().resolve("fuzz");

  @Override
  public Integer call() {
    FuzzOptions options = options();
    PrintWriter out = spec.commandLine().getOut();

    EmbeddedHive hive =
        Progress.during(spec.commandLine().getErr(), "Starting Hive", EmbeddedHive::get);
    // Only now: loading the rules starts the logging, which Hive's start sends to a file.
    RuleChoice rules = rules();
    out.println("Seed " + seed + ", Hive " + EmbeddedHive.version());
    try (HiveEngine engine = new HiveEngine(hive.openLeanSession(Map.of()));
        Arbiter arbiter = new Arbiter()) {
      return new Fuzzer(options, rules, engine, arbiter, out).run() ? ExitCode.OK : ExitCode.FAILED;
    }
  }

  private RuleChoice rules() {
    RuleChoice chosen = RuleChoice.of(Families.catalog().describe(), ruleNames);
    return hunt ? chosen.repairsOnly() : chosen;
  }

  private FuzzOptions options() {
    if (hunt && !ruleNames.isEmpty()) {
      throw new InputException("--hunt runs no rewrite, so it cannot be combined with --rules");
    }
    if (writePercent < 0 || writePercent > 100) {
      throw new InputException("--writes must be from 0 to 100, not " + writePercent);
    }
    Duration timeLimit =
        minutes == null
            ? ChronoUnit.FOREVER.getDuration()
            : Duration.ofMinutes(atLeast(1, "--minutes", minutes));
    return new FuzzOptions(
        seed,
        atLeast(1, "--queries", queries),
        writePercent,
        checks(),
        shapes(),
        timeLimit,
        hunt,
        quick,
        atLeast(0, "--shrink", shrinkAttempts),
        atLeast(1, "--max-faults", mostFaults),
        outputFolder());
  }

  private Set<Check> checks() {
    if (only == null) {
      return Set.of(Check.values());
    }
    return Stream.of(Check.values())
        .filter(check -> check.name().equalsIgnoreCase(only))
        .findFirst()
        .map(Set::of)
        .orElseThrow(() -> new InputException("--only must be faults or firing, not " + only));
  }

  private List<Shape> shapes() {
    List<Shape> named =
        shapeNames.stream()
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .map(FuzzCommand::shape)
            .toList();
    return named.isEmpty() ? List.of(Shape.values()) : named;
  }

  private static Shape shape(String name) {
    return Stream.of(Shape.values())
        .filter(shape -> shape.name().equalsIgnoreCase(name.replace('-', '_')))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "No shape is named '%s'. Choose from: %s"
                        .formatted(
                            name, List.of(Shape.values()).toString().toLowerCase(Locale.ROOT))));
  }

  private static int atLeast(int least, String option, int value) {
    if (value < least) {
      throw new InputException("%s must be at least %d, not %d".formatted(option, least, value));
    }
    return value;
  }

  private Path outputFolder() {
    try {
      return Files.createDirectories(output);
    } catch (IOException e) {
      throw new InputException("Cannot use " + output + " as the output folder: " + e, e);
    }
  }
}
