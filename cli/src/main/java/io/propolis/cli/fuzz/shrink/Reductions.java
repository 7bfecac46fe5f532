package io.propolis.cli.fuzz.shrink;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Expr.Call;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Over;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Expr.Subquery;
import io.propolis.cli.fuzz.sql.Grouping;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Node;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Query.SetOperation;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Derived;
import io.propolis.cli.fuzz.sql.Source.Explode;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The queries that are one step smaller than a given one. A step may leave a query invalid or open
 * to ties; the caller screens for that, which is simpler than ruling it out here.
 */
final class Reductions {
  private Reductions() {}

  /** Returns smaller queries, smallest first. */
  static List<Query> of(Query query) {
    Stream<Query> parts = query.descendants(Query.class);
    Stream<Query> edits = query.descendants().distinct().flatMap(node -> edits(query, node));
    long size = size(query);
    return Stream.concat(parts, edits)
        .flatMap(smaller -> Stream.of(withoutUnreadItems(smaller), smaller))
        .distinct()
        .map(smaller -> Map.entry(size(smaller), smaller))
        .filter(sized -> sized.getKey() < size)
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Nodes count most; the length of the text orders queries with equally many. */
  static long size(Query query) {
    return query.descendants().count() * 10_000 + query.statement(Dialect.DUCKDB).length();
  }

  private static Stream<Query> edits(Query root, Node node) {
    if (node instanceof Source source) {
      return simplerSources(source).map(simpler -> replaceSource(root, source, simpler));
    }
    return simpler(node).map(simpler -> (Query) root.replace(node, simpler));
  }

  private static Stream<? extends Node> simpler(Node node) {
    if (node instanceof Select select) {
      return simplerSelects(select);
    }
    if (node instanceof SetOperation operation) {
      return simplerSetOperations(operation);
    }
    if (node instanceof Call call) {
      return call.arguments().stream()
          .filter(argument -> !(argument instanceof Subquery))
          .filter(argument -> isAlike(argument.type(), call.type()));
    }
    if (node instanceof Over over) {
      return Stream.concat(
          eachLeftOut(over.partition())
              .map(keys -> new Over(over.function(), keys, over.order(), over.frame())),
          eachLeftOut(over.order())
              .map(keys -> new Over(over.function(), over.partition(), keys, over.frame())));
    }
    return Stream.empty();
  }

  private static Stream<Select> simplerSelects(Select select) {
    List<Select> simpler = new ArrayList<>();
    simpler.add(select.withDistinct(false));
    simpler.add(select.withLimit(Select.NO_LIMIT));
    simpler.add(select.withWhere(Literal.TRUE));
    simpler.add(select.withHaving(Literal.TRUE));
    simpler.add(select.withGrouping(Grouping.by(select.grouping().keys())));
    select.items().forEach(item -> simpler.add(select.withItems(List.of(item))));
    if (select.items().size() > 2) {
      eachLeftOut(select.items()).map(select::withItems).forEach(simpler::add);
    }
    Grouping grouping = select.grouping();
    if (grouping.form() != Grouping.Form.SETS) {
      eachLeftOut(grouping.keys())
          .map(keys -> select.withGrouping(new Grouping(grouping.form(), keys, List.of())))
          .forEach(simpler::add);
    }
    return simpler.stream();
  }

  private static Stream<Query> simplerSetOperations(SetOperation operation) {
    int width = operation.items().size();
    return Stream.concat(
        Stream.of(operation.left()),
        IntStream.range(0, width > 1 ? width : 0).mapToObj(at -> withoutColumn(operation, at)));
  }

  private static Query withoutColumn(Query query, int position) {
    if (query instanceof Select select) {
      return position < select.items().size()
          ? select.withItems(leftOut(select.items(), position))
          : select;
    }
    return (Query) query.mapChildren(operand -> withoutColumn((Query) operand, position));
  }

  private static Stream<Source> simplerSources(Source source) {
    if (source instanceof Join join) {
      return Stream.of(
          join.left(),
          join.right(),
          new Join(join.kind(), join.left(), join.right(), Literal.TRUE));
    }
    if (source instanceof Explode explode) {
      return Stream.of(explode.input());
    }
    if (source instanceof Derived derived) {
      return Stream.concat(
          Stream.of(new Derived(derived.query(), derived.alias(), Derived.Place.INLINE)),
          derived.query().descendants(Source.class).filter(inner -> !(inner instanceof Join)));
    }
    return Stream.empty();
  }

  /** Swaps a source, and points what read its columns at the nearest ones that remain. */
  private static Query replaceSource(Query root, Source source, Source replacement) {
    Node result = root.replace(source, replacement);
    List<Ref> remaining = replacement.columns();
    for (Ref lost : source.columns()) {
      if (!remaining.contains(lost)) {
        Optional<Ref> substitute =
            Stream.concat(origins(source, lost).filter(remaining::contains), remaining.stream())
                .filter(column -> isAlike(column.type(), lost.type()))
                .findFirst();
        result = substitute.isEmpty() ? result : result.replace(lost, substitute.get());
      }
    }
    return (Query) result;
  }

  private static boolean isAlike(Type one, Type other) {
    return one.isCollection() ? one == other : one.family() == other.family();
  }

  /** Returns the columns that a subquery's output column is computed from. */
  private static Stream<Ref> origins(Source source, Ref column) {
    return source
        .descendants(Item.class)
        .filter(item -> item.name().equals(column.name()))
        .flatMap(item -> item.descendants(Ref.class));
  }

  /** Drops, from every subquery in FROM, the columns that nothing reads. */
  private static Query withoutUnreadItems(Query query) {
    Set<String> read = query.descendants(Ref.class).map(Ref::name).collect(Collectors.toSet());
    return (Query) prune(query, read);
  }

  private static Node prune(Node node, Set<String> read) {
    Node pruned = node.mapChildren(child -> prune(child, read));
    if (pruned instanceof Derived derived && derived.query() instanceof Select select) {
      List<Item> items =
          select.items().stream().filter(item -> read.contains(item.name())).toList();
      return items.isEmpty()
          ? derived
          : new Derived(select.withItems(items), derived.alias(), derived.place());
    }
    return pruned;
  }

  /** Leaves out everything, then each half, then each quarter, and so on. */
  static <T> Stream<List<T>> partsLeftOut(List<T> list) {
    List<List<T>> smaller = new ArrayList<>();
    for (int length = list.size(); length > 0; length = length == 1 ? 0 : (length + 1) / 2) {
      for (int start = 0; start < list.size(); start += length) {
        List<T> rest = new ArrayList<>(list);
        rest.subList(start, Math.min(start + length, list.size())).clear();
        smaller.add(rest);
      }
    }
    return smaller.stream();
  }

  static <T> Stream<List<T>> eachLeftOut(List<T> list) {
    return IntStream.range(0, list.size()).mapToObj(position -> leftOut(list, position));
  }

  private static <T> List<T> leftOut(List<T> list, int position) {
    List<T> rest = new ArrayList<>(list);
    rest.remove(position);
    return rest;
  }
}
