package io.propolis.cli.compare;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.measure.TextTable;
import java.util.List;
import java.util.Map;

/** What a terminal gets below the {@link LiveTable}. The page has what this cuts short. */
record TextReport(List<Outcome> outcomes, Secrets secrets) {
  private static final int MAX_DECLINES = 10;
  private static final int MAX_LOCATIONS = 5;

  String render() {
    return "\n" + new Summary(outcomes).sentence() + "\n" + declines() + advice();
  }

  private String declines() {
    List<Map.Entry<Decline, Long>> all = Decline.tally(outcomes);
    if (all.isEmpty()) {
      return "";
    }
    return "\nWhy rules declined%s:\n\n%s"
        .formatted(
            all.size() > MAX_DECLINES
                ? " (the commonest %s of %s reasons)".formatted(MAX_DECLINES, all.size())
                : "",
            new TextTable<>(all.stream().limit(MAX_DECLINES).toList())
                .number("Statements", entry -> entry.getValue().toString())
                .text("Rule", entry -> entry.getKey().rule())
                .text("Reason", entry -> secrets.hide(entry.getKey().reason())));
  }

  private String advice() {
    List<Advice> all = Advisor.on(outcomes);
    StringBuilder text =
        new StringBuilder(all.isEmpty() ? "" : "\nAdvice, the weightiest first:\n");
    for (int i = 0; i < all.size(); i++) {
      Advice advice = all.get(i);
      text.append("\n%2s. [%s] %s\n".formatted(i + 1, advice.stake(), line(locations(advice))));
      text.append("    ").append(line(advice.text())).append('\n');
      if (!advice.action().isEmpty()) {
        text.append("      ").append(line(advice.action())).append('\n');
      }
    }
    return text.toString();
  }

  private static String locations(Advice advice) {
    int more = advice.statements().size() - MAX_LOCATIONS;
    return advice.statements().stream()
        .limit(MAX_LOCATIONS)
        .map(outcome -> outcome.statement().location())
        .collect(joining(", ", "", more > 0 ? " and " + more + " more" : ""));
  }

  private String line(String text) {
    return secrets.hide(text).replaceAll("\\p{Cntrl}+", " ");
  }
}
