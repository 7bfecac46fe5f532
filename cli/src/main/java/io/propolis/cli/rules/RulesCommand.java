package io.propolis.cli.rules;

import io.propolis.api.RuleInfo;
import io.propolis.cli.exit.ExitCode;
import io.propolis.cli.measure.TextTable;
import io.propolis.engine.catalog.Catalog;
import io.propolis.rules.Families;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code propolis rules}. It reads the catalog, and starts no Hive. */
@Command(
    name = "rules",
    description =
        "Lists every rule and workaround, those in HIVE_CLASSPATH too, with its phase and default.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class RulesCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Override
  public Integer call() {
    Catalog catalog = Families.catalog();
    spec.commandLine().getOut().print(table(catalog.describe()));
    catalog.problems().forEach(spec.commandLine().getErr()::println);
    return catalog.problems().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
  }

  /** By family, and within one in the order in which they run. */
  private static String table(List<RuleInfo> rules) {
    return new TextTable<>(rules.stream().sorted(Comparator.comparing(RuleInfo::family)).toList())
        .text("Rule", RuleInfo::name)
        .text("Family", RuleInfo::family)
        .text("Phase", RuleInfo::place)
        .text("Default", rule -> rule.isOnByDefault() ? "on" : "off")
        .text("What it does", RuleInfo::summary)
        .toString();
  }
}
