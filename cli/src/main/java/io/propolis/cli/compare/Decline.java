package io.propolis.cli.compare;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** A rule that found its shape in a statement, and why it left it alone. */
record Decline(String rule, String reason) {
  /** Reads {@code Rule: reason}. */
  static Decline parse(String entry) {
    return new Decline(
        StringUtils.substringBefore(entry, ": "), StringUtils.substringAfter(entry, ": "));
  }

  /** Each with its number of statements, the most frequent first. */
  static List<Map.Entry<Decline, Long>> tally(List<Outcome> outcomes) {
    return outcomes.stream()
        .flatMap(outcome -> outcome.declines().stream())
        .collect(groupingBy(decline -> decline, LinkedHashMap::new, counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<Decline, Long>comparingByValue().reversed())
        .toList();
  }
}
