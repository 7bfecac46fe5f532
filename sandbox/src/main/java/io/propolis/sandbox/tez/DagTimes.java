package io.propolis.sandbox.tez;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How long each task of one Tez DAG ran, by the name of its vertex. */
public record DagTimes(Map<String, Vertex> vertices) {
  /**
   * One vertex, with the tasks that it had in the end.
   *
   * @param inputs the names of the vertices whose output it reads
   */
  public record Vertex(List<String> inputs, List<Long> taskMillis) {}

  /** Returns the sum of all tasks' times. */
  public long workMillis() {
    return vertices.values().stream()
        .flatMap(vertex -> vertex.taskMillis().stream())
        .reduce(0L, Long::sum);
  }

  /** Returns the longest path, on which each vertex takes as long as its slowest task. */
  public long chainMillis() {
    return lastEnd(vertices.keySet(), new HashMap<>());
  }

  private long lastEnd(Iterable<String> names, Map<String, Long> ends) {
    long last = 0;
    for (String name : names) {
      Long end = ends.get(name);
      if (end == null) {
        Vertex vertex = Objects.requireNonNull(vertices.get(name), name);
        end = lastEnd(vertex.inputs(), ends) + vertex.taskMillis().stream().reduce(0L, Math::max);
        ends.put(name, end);
      }
      last = Math.max(last, end);
    }
    return last;
  }
}
