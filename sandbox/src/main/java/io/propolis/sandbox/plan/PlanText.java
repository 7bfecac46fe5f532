package io.propolis.sandbox.plan;

import io.propolis.sandbox.hive.Explain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The golden text of a case, without the words that are the same in every plan. */
final class PlanText {
  private PlanText() {}

  /**
   * The estimates if the case asks for them, and else the diff of each firing of its rules. Guards,
   * physical rules and woven code have no diffs: their case shows the last plan if it has a {@code
   * ----} line.
   */
  static List<String> of(Step step, Explain report) {
    List<String> text = new ArrayList<>();
    if (step.estimates()) {
      text.addAll(report.estimates());
    } else {
      List<Map.Entry<String, List<String>>> firings =
          report.diffs().stream()
              .filter(firing -> step.expected().firing().contains(firing.getKey()))
              .toList();
      for (Map.Entry<String, List<String>> firing : firings) {
        if (firings.size() > 1) {
          text.add(firing.getKey() + ":");
        }
        text.addAll(firing.getValue());
      }
    }
    if (text.isEmpty() && !step.golden().isEmpty()) {
      report.plan().lines().skip(1).filter(line -> !line.isBlank()).forEach(text::add);
    }
    if (!text.isEmpty()) {
      text.add(0, PlanFile.GOLDEN_START);
    }
    return text.stream().map(PlanText::shorten).toList();
  }

  private static String shorten(String line) {
    return line.replace(", algorithm=[none], cost=[not available]", "")
        .replace("_UTF-16LE", "")
        .replace(" CHARACTER SET \"UTF-16LE\"", "")
        .replace("VARCHAR(2147483647)", "STRING")
        .replaceAll("table=\\[\\[default, (\\w+)]]", "$1")
        .replaceAll("\\((\\w+), table:alias=\\[\\1]", "($1")
        .stripTrailing();
  }
}
