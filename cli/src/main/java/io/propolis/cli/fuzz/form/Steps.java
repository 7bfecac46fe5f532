package io.propolis.cli.fuzz.form;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The statements of one run.
 *
 * @param setup what comes first, on stock Hive
 * @param action what is under test. The first statement holds the query; the last gives the rows,
 *     unless a probe does
 * @param probes what is read afterwards, on stock Hive
 * @param cleanup what undoes the setup and the action
 */
public record Steps(
    List<String> setup, List<String> action, List<Probe> probes, List<String> cleanup) {
  static Steps of(String... action) {
    return new Steps(List.of(), List.of(action), List.of(), List.of());
  }

  /** Adds the creation and removal of views, given by name. */
  public Steps withViews(Map<String, String> views) {
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>(cleanup);
    views.forEach(
        (name, text) -> {
          before.add("CREATE VIEW " + name + " AS " + text);
          after.add("DROP VIEW IF EXISTS " + name);
        });
    before.addAll(setup);
    return new Steps(before, action, probes, after);
  }
}
