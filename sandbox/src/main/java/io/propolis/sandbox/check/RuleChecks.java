package io.propolis.sandbox.check;

import io.propolis.api.Repair;
import io.propolis.engine.catalog.Entry;
import io.propolis.rules.Families;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import io.propolis.weave.Woven;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.util.VersionUtil;

/**
 * The checks on a rule that {@code .q} directives and the JUnit extension share. Each returns what
 * is wrong, or nothing.
 */
public final class RuleChecks {
  private static final List<Entry> ENTRIES = Families.catalog().distinct();

  private RuleChecks() {}

  /** The rule, or the repair, changed the plan. */
  public static Optional<String> fired(Explain report, String rule) {
    return isNamed(report, rule)
        ? Optional.empty()
        : Optional.of(
            rule
                + " did not fire"
                + (isRegistered(rule) ? "" : "; no registered rule has that name"));
  }

  private static boolean isNamed(Explain report, String rule) {
    return report.acted().contains(rule)
        || report.workedAround().contains(rule)
        || report.checksValues().contains(rule);
  }

  /** The rule left the plan alone. A mistyped name would pass that, so it is refused. */
  public static Optional<String> idle(Explain report, String rule) {
    if (isNamed(report, rule)) {
      return Optional.of(rule + " fired");
    }
    return isRegistered(rule)
        ? Optional.empty()
        : Optional.of("no registered rule is named " + rule);
  }

  /** The rule left the plan alone, and gave a reason that contains the text, if there is any. */
  public static Optional<String> declined(Explain report, String rule, String reason) {
    boolean said =
        reason.isEmpty()
            || report.declined().stream()
                .anyMatch(entry -> entry.startsWith(rule + ": ") && entry.contains(reason));
    return idle(report, rule)
        .or(
            () ->
                said
                    ? Optional.empty()
                    : Optional.of(rule + " did not decline with \"" + reason + "\""));
  }

  /** The rows are those that the query returns with {@code propolis.mode=off}. */
  public static Optional<String> sameAsStock(EmbeddedSession session, String query, Rows rows) {
    Rows stock = session.with(Map.of("propolis.mode", "off"), () -> session.execute(query));
    RowDifference difference = RowComparison.asQueryAllows(query, stock, rows);
    return difference.isEmpty()
        ? Optional.empty()
        : Optional.of("the rows are not stock Hive's: " + difference);
  }

  /**
   * The lineage of a statement on stock Hive, unless that cannot compile it. The workarounds stay
   * on, since Hive would plan some statements for ever. So do the repairs that give a result other
   * columns.
   */
  public static Optional<Set<String>> stockLineage(EmbeddedSession session, String sql) {
    String enabled =
        ENTRIES.stream()
            .filter(entry -> entry.rule() instanceof Woven woven && woven.changesColumns())
            .map(Entry::name)
            .collect(Collectors.joining(","));
    try {
      session.with(
          Map.of("propolis.rules.disabled", "all", "propolis.rules.enabled", enabled),
          () -> session.execute("EXPLAIN " + sql));
      return Optional.of(session.lineage());
    } catch (StatementException e) {
      return Optional.empty();
    }
  }

  /** The last statement's lineage names no other source columns. */
  public static Optional<String> lineageWithin(EmbeddedSession session, Set<String> stock) {
    List<String> more = session.lineage().stream().filter(it -> !stock.contains(it)).toList();
    return more.isEmpty()
        ? Optional.empty()
        : Optional.of("the lineage has more than stock Hive's: " + more);
  }

  /** Plans a statement so that the report has the reasons for which rules declined. */
  public static Explain explainWithReasons(EmbeddedSession session, String sql) {
    return session.with(Map.of("propolis.explain", "rules"), () -> session.explainCbo(sql));
  }

  /**
   * Stock Hive fails on the query or returns other rows, if the repair says that this version has
   * its fault, and else returns the same rows.
   */
  public static Optional<String> stockAsDeclared(
      EmbeddedSession session, String repair, String query, Rows rows) {
    if (!isRepair(repair)) {
      return Optional.of("no registered repair is named " + repair);
    }
    Optional<String> fault;
    try {
      fault = sameAsStock(session, query, rows);
    } catch (StatementException e) {
      fault = Optional.of("stock Hive fails: " + e.getMessage());
    }
    String version = "Hive " + EmbeddedHive.version();
    if (!hasFault(repair)) {
      return fault.map(it -> "%s says that %s is right, but %s".formatted(repair, version, it));
    }
    return fault.isPresent()
        ? Optional.empty()
        : Optional.of("%s returns these rows without %s".formatted(version, repair));
  }

  /** Returns false for a repair whose fault this version of Hive does not have. */
  static boolean hasFault(String rule) {
    return !(entry(rule).map(Entry::rule).orElse(null) instanceof Repair repair)
        || ((repair.brokenIn().isEmpty() || isAtLeast(repair.brokenIn()))
            && (repair.fixedIn().isEmpty() || !isAtLeast(repair.fixedIn())));
  }

  private static boolean isAtLeast(String version) {
    return VersionUtil.compareVersions(EmbeddedHive.version(), version) >= 0;
  }

  public static boolean isRepair(String rule) {
    return entry(rule).filter(it -> it.role() == Entry.Role.REPAIR).isPresent();
  }

  /** Tells a workaround that is no repair, which only {@code propolis.explain=rules} shows. */
  public static boolean isWorkaround(String rule) {
    return entry(rule).filter(it -> it.role() == Entry.Role.WORKAROUND).isPresent();
  }

  private static boolean isRegistered(String rule) {
    return entry(rule).isPresent();
  }

  private static Optional<Entry> entry(String rule) {
    return ENTRIES.stream().filter(it -> it.name().equals(rule)).findFirst();
  }
}
