package io.propolis.cli.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.stream.Stream;

/** One Tez DAG as EXPLAIN FORMATTED prints it. */
record TezGraph(JsonNode vertices, JsonNode edges) {
  /**
   * A table scan.
   *
   * @param prunedDynamically whether another vertex tells it which partitions to read
   * @param shuffleJoined whether its rows reach a shuffle join without being aggregated or
   *     broadcast first
   */
  record Scan(String table, boolean prunedDynamically, boolean shuffleJoined) {}

  /** The scans of all the DAGs in a plan. */
  static List<Scan> scansOf(JsonNode explain) {
    return explain.findParents("Vertices:").stream()
        .flatMap(dag -> new TezGraph(dag.path("Vertices:"), dag.path("Edges:")).scans())
        .toList();
  }

  private Stream<Scan> scans() {
    List<String> pruned = vertices.findValuesAsText("Target Vertex:");
    return Streams.stream(vertices.fieldNames())
        .flatMap(
            vertex ->
                vertices.path(vertex).findValues("TableScan").stream()
                    .map(
                        scan ->
                            new Scan(
                                scan.path("table:").asText(),
                                pruned.contains(vertex),
                                reachesShuffleJoin(vertex, scan.path("children")))));
  }

  private boolean reachesShuffleJoin(String vertex, JsonNode operators) {
    return oneOrMany(operators)
        .flatMap(operator -> operator.properties().stream())
        .anyMatch(
            operator ->
                switch (operator.getKey()) {
                  case "Merge Join Operator" -> true;
                  case "Group By Operator" -> false;
                  case "Reduce Output Operator" ->
                      follow(vertex, operator.getValue().path("outputname:").asText());
                  default -> reachesShuffleJoin(vertex, operator.getValue().path("children"));
                });
  }

  private boolean follow(String source, String target) {
    return !isBroadcast(source, target)
        && reachesShuffleJoin(target, vertices.path(target).path("Reduce Operator Tree:"));
  }

  /** The edge starts at the source itself, or at a union that contains it. */
  private boolean isBroadcast(String source, String target) {
    return neighbours(target, "BROADCAST_EDGE")
        .anyMatch(
            parent ->
                parent.equals(source) || neighbours(source, "CONTAINS").anyMatch(parent::equals));
  }

  private Stream<String> neighbours(String vertex, String edgeType) {
    return oneOrMany(edges.path(vertex))
        .filter(edge -> edge.path("type").asText().equals(edgeType))
        .map(edge -> edge.path("parent").asText());
  }

  /** Hive writes a single item bare, and several as an array. */
  private static Stream<JsonNode> oneOrMany(JsonNode node) {
    return node.isArray() ? Streams.stream(node) : Stream.of(node);
  }
}
