package io.propolis.exec.skew;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.tez.dag.api.EdgeManagerPluginContext;
import org.apache.tez.dag.api.EdgeManagerPluginOnDemand;
import org.apache.tez.dag.api.UserPayload;
import org.jspecify.annotations.Nullable;

/**
 * Gives each reducer its {@link Share} of one vertex's outputs. A share is fixed before any reducer
 * starts, so every attempt of a reducer reads the same partitions of the same tasks.
 */
public final class ShareRouting extends EdgeManagerPluginOnDemand {
  /** After the number of partitions, the payload has these for each reducer. */
  private static final int FIELDS = 4;

  private int partitions;
  private int[] fields = {};

  /** Tez calls this. */
  public ShareRouting(EdgeManagerPluginContext context) {
    super(context);
  }

  /**
   * Describes the edge from one vertex of an input.
   *
   * @param tasksBefore the tasks of the input's earlier vertices, which a union has
   */
  static UserPayload payload(int partitions, List<Share> shares, int input, int tasksBefore) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (1 + FIELDS * shares.size()));
    IntBuffer numbers = bytes.asIntBuffer().put(partitions);
    for (Share share : shares) {
      int stride = share.input == input ? share.pieces : 1;
      numbers.put(share.first).put(share.partitions);
      numbers.put(Math.floorMod(share.piece - tasksBefore, stride)).put(stride);
    }
    return UserPayload.create(bytes);
  }

  @Override
  public void initialize() {
    IntBuffer numbers = getContext().getUserPayload().getPayload().asIntBuffer();
    partitions = numbers.get();
    fields = new int[numbers.remaining()];
    numbers.get(fields);
  }

  @Override
  public void prepareForRouting() {}

  private int firstPartition(int reducer) {
    return fields[FIELDS * reducer];
  }

  private int width(int reducer) {
    return fields[FIELDS * reducer + 1];
  }

  private int firstSender(int reducer) {
    return fields[FIELDS * reducer + 2];
  }

  private int stride(int reducer) {
    return fields[FIELDS * reducer + 3];
  }

  /** Returns a reducer's first input from a sender, or -1 if it does not read that one. */
  private int firstInput(int sender, int reducer) {
    return sender % stride(reducer) == firstSender(reducer)
        ? sender / stride(reducer) * width(reducer)
        : -1;
  }

  @Override
  public int getNumDestinationTaskPhysicalInputs(int reducer) {
    int senders = getContext().getSourceVertexNumTasks() - firstSender(reducer);
    return (senders + stride(reducer) - 1) / stride(reducer) * width(reducer);
  }

  @Override
  public int getNumSourceTaskPhysicalOutputs(int sender) {
    return partitions;
  }

  @Override
  public int getNumDestinationConsumerTasks(int sender) {
    return (int)
        IntStream.range(0, fields.length / FIELDS)
            .filter(it -> firstInput(sender, it) >= 0)
            .count();
  }

  @Override
  public int routeInputErrorEventToSource(int reducer, int failedInput) {
    return failedInput / width(reducer) * stride(reducer) + firstSender(reducer);
  }

  @Override
  public @Nullable EventRouteMetadata routeDataMovementEventToDestination(
      int sender, int partition, int reducer) {
    int first = firstInput(sender, reducer);
    int offset = partition - firstPartition(reducer);
    return first < 0 || offset < 0 || offset >= width(reducer)
        ? null
        : EventRouteMetadata.create(1, new int[] {first + offset});
  }

  @Override
  public @Nullable CompositeEventRouteMetadata routeCompositeDataMovementEventToDestination(
      int sender, int reducer) {
    int first = firstInput(sender, reducer);
    return first < 0
        ? null
        : CompositeEventRouteMetadata.create(width(reducer), first, firstPartition(reducer));
  }

  @Override
  public @Nullable EventRouteMetadata routeInputSourceTaskFailedEventToDestination(
      int sender, int reducer) {
    int first = firstInput(sender, reducer);
    int width = width(reducer);
    return first < 0
        ? null
        : EventRouteMetadata.create(width, IntStream.range(first, first + width).toArray());
  }
}
