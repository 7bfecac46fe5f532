package io.propolis.exec.accumulate;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;

/** An array of the values that are not NULL, in the order in which they came. */
final class Collect extends BytesAccumulator {
  private final Buffer element = new Buffer();

  @Override
  public void add(Lane[] arguments, int[] groups, int count) {
    for (int i = 0; i < count; i++) {
      if (!arguments[0].nulls[i]) {
        element.clear();
        for (Lane lane : arguments) {
          lane.put(i, element);
        }
        append(groups[i], element.data, 0, element.limit);
      }
    }
  }

  @Override
  public Lane[] result() {
    return strings(false);
  }
}
