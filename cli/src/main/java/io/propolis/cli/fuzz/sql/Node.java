package io.propolis.cli.fuzz.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An immutable part of a query. One traversal method is all that the shrinker needs of it. */
public interface Node {
  String sql(Dialect dialect);

  /** Returns this node with each direct child replaced by what the function gives for it. */
  Node mapChildren(UnaryOperator<Node> function);

  /** Returns this node and all below it, parents first. */
  default Stream<Node> descendants() {
    List<Node> children = new ArrayList<>();
    mapChildren(
        child -> {
          children.add(child);
          return child;
        });
    return Stream.concat(Stream.of(this), children.stream().flatMap(Node::descendants));
  }

  default <T extends Node> Stream<T> descendants(Class<T> kind) {
    return descendants().filter(kind::isInstance).map(kind::cast);
  }

  /** Replaces every node equal to the target, so that copies of a subtree stay copies. */
  default Node replace(Node target, Node replacement) {
    return equals(target) ? replacement : mapChildren(child -> child.replace(target, replacement));
  }

  static <T extends Node> List<T> mapAll(
      List<T> nodes, Class<T> kind, UnaryOperator<Node> function) {
    return nodes.stream().map(function).map(kind::cast).toList();
  }

  static String commaSeparated(List<? extends Node> nodes, Dialect dialect) {
    return nodes.stream().map(node -> node.sql(dialect)).collect(joining(", "));
  }
}
