package io.propolis.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.lang3.StringUtils;

/**
 * The plan after each phase and pass, as text. Does nothing, at no cost, unless it is switched on.
 */
final class Trace {
  /** One phase or pass. The plan is empty if the step changed nothing. */
  static final class Step {
    final String title;
    final List<String> diffs;
    final List<String> plan;

    Step(String title, List<String> diffs, List<String> plan) {
      this.title = title;
      this.diffs = diffs;
      this.plan = plan;
    }
  }

  final List<Step> steps = new ArrayList<>();

  private final boolean plans;
  private final boolean firings;
  private List<String> diffs = new ArrayList<>();
  private List<String> latest = Collections.emptyList();

  Trace(boolean plans, boolean firings) {
    this.plans = plans;
    this.firings = firings;
  }

  void step(String title, RelNode plan) {
    pass(title, plan, false);
  }

  /** Takes {@code discarded} as true if Hive goes on with the earlier plan. */
  void pass(String title, RelNode plan, boolean discarded) {
    if (plans) {
      List<String> lines = linesOf(plan);
      if (lines.equals(latest)) {
        add(title + ": no change", Collections.emptyList());
      } else {
        add(title + (discarded ? " would give:" : ":"), lines);
        latest = discarded ? latest : lines;
      }
    }
  }

  void dropped(String title) {
    if (plans) {
      diffs.clear();
      add(title + ": dropped", Collections.emptyList());
    }
  }

  /**
   * Compares operators without their indentation, or one new operator would change all below it.
   */
  void firing(String rule, RelNode before, RelNode after) {
    if (firings) {
      List<String> old = linesOf(before);
      List<String> now = linesOf(after);
      diffs.add(rule + ":");
      int next = 0;
      for (AbstractDelta<String> delta :
          DiffUtils.diff(old, now, (a, b) -> a.trim().equals(b.trim())).getDeltas()) {
        now.subList(next, delta.getTarget().getPosition()).forEach(line -> diffs.add("  " + line));
        delta.getSource().getLines().forEach(line -> diffs.add("- " + line));
        delta.getTarget().getLines().forEach(line -> diffs.add("+ " + line));
        next = delta.getTarget().getPosition() + delta.getTarget().size();
      }
      now.subList(next, now.size()).forEach(line -> diffs.add("  " + line));
    }
  }

  private void add(String title, List<String> plan) {
    steps.add(new Step(title, diffs, plan));
    diffs = new ArrayList<>();
  }

  private static List<String> linesOf(RelNode plan) {
    return Arrays.asList(StringUtils.split(RelOptUtil.toString(Plans.detach(plan)), "\r\n"));
  }
}
