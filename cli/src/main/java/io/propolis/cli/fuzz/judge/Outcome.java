package io.propolis.cli.fuzz.judge;

import io.propolis.cli.fuzz.form.Probe;
import io.propolis.sandbox.rows.Rows;
import java.util.List;
import java.util.Map;

/**
 * What a statement returned, or left behind.
 *
 * @param rows a query's result, or the contents of a write's target
 * @param facts what the other probes showed
 */
public record Outcome(Rows rows, Map<Probe.Aspect, List<String>> facts) {
  List<String> fact(Probe.Aspect aspect) {
    return facts.getOrDefault(aspect, List.of());
  }
}
