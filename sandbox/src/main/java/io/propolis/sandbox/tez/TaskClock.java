package io.propolis.sandbox.tez;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.tez.dag.app.dag.Task;
import org.apache.tez.dag.app.dag.Vertex;
import org.apache.tez.dag.history.DAGHistoryEvent;
import org.apache.tez.dag.history.HistoryEventType;
import org.apache.tez.dag.history.logging.HistoryLoggingService;
import org.jspecify.annotations.Nullable;

/**
 * A history service for local Tez. It passes on the times of tasks while someone listens, and
 * otherwise does nothing.
 *
 * <p>A task's time is that of its successful attempt, from the moment it gets the one local slot.
 * That holds no waiting for another vertex, whose tasks need the same slot and so must have ended
 * before.
 */
public class TaskClock extends HistoryLoggingService {
  private static volatile @Nullable Consumer<DagTimes> listener;

  protected TaskClock() {
    super(TaskClock.class.getName());
  }

  /** Does some work, and reports each DAG that ends in this JVM meanwhile, on a thread of Tez's. */
  public static <T> T during(Consumer<DagTimes> report, Supplier<T> work) {
    listener = report;
    try {
      return work.get();
    } finally {
      listener = null;
    }
  }

  /** Tez calls this before it tells its client that the DAG has ended. */
  @Override
  public void handle(DAGHistoryEvent event) {
    Consumer<DagTimes> report = listener;
    if (report != null && event.getHistoryEvent().getEventType() == HistoryEventType.DAG_FINISHED) {
      report.accept(
          new DagTimes(
              appContext.getCurrentDAG().getVertices().values().stream()
                  .collect(toMap(Vertex::getName, TaskClock::times))));
    }
  }

  private static DagTimes.Vertex times(Vertex vertex) {
    List<Long> millis =
        vertex.getTasks().values().stream()
            .map(Task::getSuccessfulAttempt)
            .filter(Objects::nonNull)
            .map(attempt -> attempt.getFinishTime() - attempt.getLaunchTime())
            .toList();
    return new DagTimes.Vertex(
        vertex.getInputVertices().keySet().stream().map(Vertex::getName).toList(), millis);
  }
}
