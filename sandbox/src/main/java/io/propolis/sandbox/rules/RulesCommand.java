package io.propolis.sandbox.rules;

import io.propolis.api.Registry;
import io.propolis.api.RuleInfo;
import io.propolis.hive.planner.WovenRewrites;
import io.propolis.hive.workaround.Workarounds;
import io.propolis.sandbox.cli.ExitCode;
import io.propolis.sandbox.measure.TextTable;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code propolis rules}. It reads the registry, and starts no Hive. */
@Command(
    name = "rules",
    description =
        "Lists every rule and workaround, those in HIVE_CLASSPATH too, with its phase and default.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RulesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    Registry registry = Registry.load(RulesCommand.class.getClassLoader());
    spec.commandLine().getOut().print(table(all(registry)));
    registry.problems().forEach(spec.commandLine().getErr()::println);
    return registry.problems().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }

  /** The registry's rules, the woven rewrites and the workarounds. */
  public static List<RuleInfo> all(Registry registry) {
    return Stream.of(registry.rules(), WovenRewrites.describe(), Workarounds.describe())
        .flatMap(List::stream)
        .toList();
  }

  /** By family, and within one in the order in which they run. */
  static String table(List<RuleInfo> rules) {
    return new TextTable<>(rules.stream().sorted(Comparator.comparing(RuleInfo::family)).toList())
        .text("Rule", RuleInfo::name)
        .text("Family", RuleInfo::family)
        .text("Phase", RuleInfo::place)
        .text("Default", rule -> rule.isOnByDefault() ? "on" : "off")
        .text("What it does", RuleInfo::summary)
        .toString();
  }
}
