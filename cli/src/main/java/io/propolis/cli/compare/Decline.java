package io.propolis.cli.compare;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A rule that found its shape in a statement, and why it left it alone.
 *
 * @param lacks what the rule waits for, as in {@link io.propolis.api.Verdict#lacking}
 */
record Decline(String rule, String reason, Map<String, String> lacks) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Reads the JSON report in the output of {@code EXPLAIN FORMATTED CBO}. */
  static List<Decline> in(Rows explained) {
    try {
      String plan =
          JSON.readTree(String.join("\n", explained.lines())).path("CBOPlan").asText("{}");
      JsonNode declines = JSON.readTree(plan).at("/propolis/declines");
      return declines.isArray() ? List.of(JSON.treeToValue(declines, Decline[].class)) : List.of();
    } catch (JsonProcessingException e) {
      throw new StatementException("EXPLAIN FORMATTED CBO gave no valid report", e);
    }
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
