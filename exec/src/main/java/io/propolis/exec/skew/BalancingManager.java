package io.propolis.exec.skew;

import io.propolis.exec.shuffle.Loads;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.tez.dag.api.EdgeManagerPluginDescriptor;
import org.apache.tez.dag.api.EdgeProperty;
import org.apache.tez.dag.api.InputDescriptor;
import org.apache.tez.dag.api.VertexManagerPlugin;
import org.apache.tez.dag.api.VertexManagerPluginContext;
import org.apache.tez.dag.api.VertexManagerPluginContext.ScheduleTaskRequest;
import org.apache.tez.dag.api.event.VertexState;
import org.apache.tez.dag.api.event.VertexStateUpdate;
import org.apache.tez.runtime.api.Event;
import org.apache.tez.runtime.api.TaskAttemptIdentifier;
import org.apache.tez.runtime.api.TaskIdentifier;
import org.apache.tez.runtime.api.events.VertexManagerEvent;

/**
 * Manages a join's vertex in place of Tez's {@code ShuffleVertexManager}. Once most senders have
 * reported their {@link Loads}, it gives each reducer a {@link Share} and starts them all.
 */
public final class BalancingManager extends VertexManagerPlugin {
  /** What is known of a vertex that sends a shuffled input. */
  private static final class Sender {
    final BitSet finished = new BitSet();
    final long[] loads;

    Sender(int partitions) {
      loads = new long[partitions];
    }
  }

  private final Map<String, Sender> senders = new HashMap<>();

  /** The vertices, broadcasts included, whose number of tasks may still change. */
  private final Set<String> unsettled = new HashSet<>();

  private Balancing balancing = new Balancing();
  private int partitions;
  private boolean isStarted;
  private boolean isScheduled;

  /** Tez calls this. */
  public BalancingManager(VertexManagerPluginContext context) {
    super(context);
  }

  @Override
  public synchronized void initialize() throws IOException {
    VertexManagerPluginContext context = getContext();
    balancing = Balancing.of(context.getUserPayload());
    partitions = context.getVertexNumTasks(context.getVertexName());
    balancing.inputs.stream()
        .flatMap(List::stream)
        .forEach(name -> senders.put(name, new Sender(partitions)));
    context.vertexReconfigurationPlanned();
  }

  @Override
  public synchronized void onVertexStarted(List<TaskAttemptIdentifier> finished) {
    for (String name : getContext().getInputVertexEdgeProperties().keySet()) {
      unsettled.add(name);
      getContext().registerForVertexStateUpdates(name, EnumSet.of(VertexState.CONFIGURED));
    }
    Optional.ofNullable(finished).ifPresent(all -> all.forEach(this::onSourceTaskCompleted));
    isStarted = true;
    scheduleIfReady();
  }

  @Override
  public synchronized void onVertexStateUpdated(VertexStateUpdate update) {
    unsettled.remove(update.getVertexName());
    scheduleIfReady();
  }

  @Override
  public synchronized void onSourceTaskCompleted(TaskAttemptIdentifier attempt) {
    TaskIdentifier task = attempt.getTaskIdentifier();
    senderOf(task).ifPresent(sender -> sender.finished.set(task.getIdentifier()));
    scheduleIfReady();
  }

  @Override
  public synchronized void onVertexManagerEventReceived(VertexManagerEvent event) {
    senderOf(event.getProducerAttemptIdentifier().getTaskIdentifier())
        .ifPresent(sender -> Loads.add(event.getUserPayload(), sender.loads));
  }

  private Optional<Sender> senderOf(TaskIdentifier task) {
    return Optional.ofNullable(senders.get(task.getVertexIdentifier().getName()));
  }

  @Override
  public void onRootVertexInitialized(String name, InputDescriptor input, List<Event> events) {}

  private int tasksOf(String vertex) {
    return getContext().getVertexNumTasks(vertex);
  }

  private void scheduleIfReady() {
    if (!isStarted || isScheduled || !unsettled.isEmpty()) {
      return;
    }
    for (Map.Entry<String, Sender> sender : senders.entrySet()) {
      if (sender.getValue().finished.cardinality()
          < balancing.fraction * tasksOf(sender.getKey())) {
        return;
      }
    }
    isScheduled = true;
    List<Share> shares =
        Share.balance(
            balancing,
            balancing.inputs.stream().map(this::expectedLoads).toArray(long[][]::new),
            balancing.inputs.stream()
                .mapToInt(names -> names.stream().mapToInt(this::tasksOf).sum())
                .toArray());
    if (shares.stream().anyMatch(share -> share.pieces > 1 || share.partitions > 1)) {
      getContext().reconfigureVertex(shares.size(), null, edges(shares));
    }
    getContext().doneReconfiguringVertex();
    getContext()
        .scheduleTasks(
            IntStream.range(0, shares.size())
                .mapToObj(task -> ScheduleTaskRequest.create(task, null))
                .collect(Collectors.toList()));
  }

  /** Takes the tasks that are still running to be like the finished ones. */
  private long[] expectedLoads(List<String> vertices) {
    long[] loads = new long[partitions];
    for (String name : vertices) {
      Sender sender = Objects.requireNonNull(senders.get(name));
      double factor = (double) tasksOf(name) / Math.max(1, sender.finished.cardinality());
      Arrays.setAll(loads, i -> loads[i] + (long) (factor * (double) sender.loads[i]));
    }
    return loads;
  }

  private Map<String, EdgeProperty> edges(List<Share> shares) {
    Map<String, EdgeProperty> old = getContext().getInputVertexEdgeProperties();
    Map<String, EdgeProperty> edges = new HashMap<>();
    for (int input = 0; input < balancing.inputs.size(); input++) {
      int tasksBefore = 0;
      for (String name : balancing.inputs.get(input)) {
        EdgeProperty edge = Objects.requireNonNull(old.get(name));
        edges.put(
            name,
            EdgeProperty.create(
                EdgeManagerPluginDescriptor.create(ShareRouting.class.getName())
                    .setUserPayload(ShareRouting.payload(partitions, shares, input, tasksBefore)),
                edge.getDataSourceType(),
                edge.getSchedulingType(),
                edge.getEdgeSource(),
                TaskKinds.add(shares, edge.getEdgeDestination())));
        tasksBefore += tasksOf(name);
      }
    }
    return edges;
  }
}
