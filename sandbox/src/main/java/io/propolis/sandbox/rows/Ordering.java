package io.propolis.sandbox.rows;

import io.propolis.hive.statement.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.jspecify.annotations.Nullable;

/**
 * What a query's outermost ORDER BY and LIMIT say about its result.
 *
 * @param keys the result columns that the rows are sorted by, up to the first key that is not one
 * @param limit the most rows that it returns
 * @param skipsRows whether it has an OFFSET
 */
record Ordering(List<Integer> keys, long limit, boolean skipsRows) {
  private static final Ordering NONE = new Ordering(List.of(), Long.MAX_VALUE, false);

  /** Reads the query with Hive's parser. What that cannot read counts as having neither clause. */
  static Ordering of(String sql, List<Column> columns) {
    try {
      ASTNode root = new ParseDriver().parse(sql).getTree();
      ASTNode query = root.isNil() ? (ASTNode) root.getChild(0) : root;
      return child(query, Tokens.type("TOK_INSERT")).map(body -> of(body, columns)).orElse(NONE);
    } catch (ParseException e) {
      return NONE;
    }
  }

  private static Ordering of(ASTNode body, List<Column> columns) {
    List<Integer> keys =
        child(body, Tokens.type("TOK_ORDERBY")).map(Ordering::children).orElse(List.of()).stream()
            // Below each key are its direction, its null order and then its expression.
            .map(key -> position((ASTNode) key.getChild(0).getChild(0), body, columns))
            .takeWhile(position -> position >= 0 && position < columns.size())
            .toList();
    List<Long> numbers =
        child(body, Tokens.type("TOK_LIMIT")).map(Ordering::children).orElse(List.of()).stream()
            .map(number -> Long.valueOf(number.getText()))
            .toList();
    long limit = numbers.isEmpty() ? Long.MAX_VALUE : numbers.get(numbers.size() - 1);
    return new Ordering(keys, limit, numbers.size() > 1 && numbers.get(0) > 0);
  }

  private static int position(ASTNode key, ASTNode body, List<Column> columns) {
    if (Tokens.is(key, "Number")) {
      return key.getText().matches("\\d{1,9}") ? Integer.parseInt(key.getText()) - 1 : -1;
    }
    int named = positionByName(key, columns);
    if (named >= 0) {
      return named;
    }
    List<String> selected =
        child(body, Tokens.type("TOK_SELECT"))
            .or(() -> child(body, Tokens.type("TOK_SELECTDI")))
            .map(Ordering::children)
            .orElse(List.of())
            .stream()
            .filter(item -> Tokens.is(item, "TOK_SELEXPR"))
            .map(item -> item.getChild(0).toStringTree())
            .toList();
    return selected.size() == columns.size() ? selected.indexOf(key.toStringTree()) : -1;
  }

  /** Hive names the columns of {@code SELECT *} like {@code t.c}, and the others like {@code c}. */
  private static int positionByName(ASTNode key, List<Column> columns) {
    String name;
    if (Tokens.is(key, "TOK_TABLE_OR_COL")) {
      name = "(.*\\.)?" + Pattern.quote(key.getChild(0).getText());
    } else if (Tokens.is(key, "DOT") && Tokens.is(key.getChild(0), "TOK_TABLE_OR_COL")) {
      name = Pattern.quote(key.getChild(0).getChild(0).getText() + "." + key.getChild(1).getText());
    } else {
      return -1;
    }
    int[] matches =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).name().matches("(?i)" + name))
            .toArray();
    return matches.length == 1 ? matches[0] : -1;
  }

  private static Optional<ASTNode> child(ASTNode parent, int type) {
    return children(parent).stream().filter(child -> child.getType() == type).findFirst();
  }

  private static List<ASTNode> children(ASTNode parent) {
    return IntStream.range(0, parent.getChildCount())
        .mapToObj(i -> (ASTNode) parent.getChild(i))
        .toList();
  }

  /** The row's sort keys alone. */
  Row keysOf(Row row) {
    List<@Nullable String> values = new ArrayList<>();
    keys.forEach(key -> values.add(key < row.values().size() ? row.values().get(key) : null));
    return new Row(values);
  }
}
