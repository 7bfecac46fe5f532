package io.propolis.cli.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import io.propolis.cli.measure.PlanPair;
import java.util.ArrayList;
import java.util.List;

/** Lines up two plans. An operator that only moved to another depth counts as unchanged. */
public final class PlanDiff {
  /** One line of each plan, or the empty string where a plan has none to put beside the other's. */
  public record Line(String off, String on, boolean differs) {}

  private PlanDiff() {}

  public static List<Line> of(PlanPair plans) {
    List<String> off = plans.off().plan().lines().toList();
    List<String> on = plans.on().plan().lines().toList();
    List<Line> lines = new ArrayList<>();
    for (AbstractDelta<String> delta : DiffUtils.diff(strip(off), strip(on), true).getDeltas()) {
      int offSize = delta.getSource().size();
      int onSize = delta.getTarget().size();
      for (int i = 0; i < Math.max(offSize, onSize); i++) {
        lines.add(
            new Line(
                i < offSize ? off.get(delta.getSource().getPosition() + i) : "",
                i < onSize ? on.get(delta.getTarget().getPosition() + i) : "",
                delta.getType() != DeltaType.EQUAL));
      }
    }
    return lines;
  }

  private static List<String> strip(List<String> lines) {
    return lines.stream().map(String::strip).toList();
  }
}
