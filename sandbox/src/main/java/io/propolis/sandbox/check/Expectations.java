package io.propolis.sandbox.check;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.script.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the directives before a statement say about it. */
public final class Expectations {
  private static final Pattern DIRECTIVE =
      Pattern.compile("(?i)(fires|repairs|declines|skips|except)[:\\s]+(\\w.*)");
  private static final Pattern COMMENT = Pattern.compile("(?i)!?\\s*propolis:\\s*(.*)");

  /** What was meant as a directive, so that a mistyped one cannot pass for a comment. */
  private static final Pattern ATTEMPT = Pattern.compile("!?\\s*propolis ?:.*|(?i:propolis:)\\S.*");

  private final List<String> firing = new ArrayList<>();
  private final List<String> repairs = new ArrayList<>();
  private final List<String> idle = new ArrayList<>();
  private final List<Map.Entry<String, String>> refusals = new ArrayList<>();
  private final List<String> exceptedVersions = new ArrayList<>();

  /** Reads the {@code -- propolis:} comments of a qtest's statement. */
  public static Expectations of(Statement statement) {
    Expectations expectations = new Expectations();
    for (String comment : statement.comments()) {
      Matcher directive = COMMENT.matcher(comment);
      boolean added = directive.matches() && expectations.add(directive.group(1));
      if (!added && ATTEMPT.matcher(comment).matches()) {
        throw new InputException(
            "%s: cannot read '%s'; write propolis:fires, repairs, declines or skips and a rule, or except and a version"
                .formatted(statement.location(), comment));
      }
    }
    return expectations;
  }

  /** Adds a directive such as {@code fires Rule}, and returns whether it is one. */
  public boolean add(String text) {
    Matcher directive = DIRECTIVE.matcher(text);
    if (directive.matches()) {
      add(directive.group(1).toLowerCase(Locale.ROOT), directive.group(2));
      return true;
    }
    return false;
  }

  private void add(String verb, String argument) {
    List<String> words = List.of(argument.split("[,;:\\s]+", 0));
    String rest = argument.substring(words.get(0).length()).replaceFirst("^[:\\s]+", "");
    switch (verb) {
      case "fires" -> firing.addAll(words);
      case "repairs" -> {
        repairs.addAll(words);
        words.stream().filter(RuleChecks::hasFault).forEach(firing::add);
      }
      case "skips" -> idle.addAll(words);
      case "declines" -> refusals.add(Map.entry(words.get(0), rest));
      default ->
          words.stream().takeWhile(word -> word.matches("[0-9.]+")).forEach(exceptedVersions::add);
    }
  }

  public boolean isEmpty() {
    return !concernRules() && exceptedVersions.isEmpty();
  }

  public boolean concernRules() {
    return !firing.isEmpty() || !repairs.isEmpty() || !idle.isEmpty() || !refusals.isEmpty();
  }

  public boolean expectFiring() {
    return !firing.isEmpty();
  }

  /** The rules that are to fire. */
  public List<String> firing() {
    return firing;
  }

  /** The repairs whose fault the statement shows on stock Hive. */
  public List<String> repairs() {
    return repairs;
  }

  /** Each rule that is to decline, with a part of its reason. */
  public List<Map.Entry<String, String>> refusals() {
    return refusals;
  }

  public boolean exceptThisVersion() {
    return exceptedVersions.contains(EmbeddedHive.version());
  }

  /**
   * What the report contradicts. On another Hive than the file was written for, a repair may find
   * no fault, and a rule may meet a plan that it has no reason to decline because it does not
   * match.
   */
  public List<String> unmetBy(Explain report, boolean otherHive) {
    Stream<Optional<String>> results =
        Stream.of(
                firing.stream()
                    .filter(
                        rule ->
                            !otherHive
                                || !(RuleChecks.isRepair(rule) || RuleChecks.isWorkaround(rule)))
                    .map(rule -> RuleChecks.fired(report, rule)),
                idle.stream().map(rule -> RuleChecks.idle(report, rule)),
                refusals.stream()
                    .map(
                        refusal ->
                            RuleChecks.declined(
                                report, refusal.getKey(), otherHive ? "" : refusal.getValue())))
            .flatMap(Function.identity());
    return results.flatMap(Optional::stream).toList();
  }
}
