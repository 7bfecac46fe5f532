package io.propolis.rules.repair.using;

import io.propolis.hive.statement.AstNodes;
import io.propolis.hive.statement.Statement;
import io.propolis.hive.statement.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.jspecify.annotations.Nullable;

/** An item of a select list that stands for several columns: {@code *}, {@code t.*} or a regex. */
final class Star {
  final List<Column> columns;
  private final Tree item;
  private final List<Column> hivesColumns;

  private Star(Tree item, FromClause from, @Nullable String table, Pattern names) {
    this.item = item;
    columns = matching(table == null ? from.columns : from.ofTables, table, names);
    hivesColumns = matching(from.hivesColumns(), table, names);
  }

  private static List<Column> matching(List<Column> all, @Nullable String table, Pattern names) {
    return all.stream()
        .filter(it -> (table == null || it.isOf(table)) && names.matcher(it.name).matches())
        .collect(Collectors.toList());
  }

  /** Returns nothing for any other item, and for one that Hive is going to refuse. */
  static Optional<Star> of(Tree item, FromClause from) {
    if (!Tokens.is(item, "TOK_SELEXPR") || item.getChildCount() != 1) {
      return Optional.empty();
    }
    Tree value = item.getChild(0);
    Tree table = null;
    String names = ".*";
    if (Tokens.is(value, "TOK_ALLCOLREF")) {
      table = value.getChild(0);
    } else if (Tokens.is(value, "TOK_TABLE_OR_COL") && isRegex(value.getChild(0))) {
      names = value.getChild(0).getText();
    } else if (Tokens.is(value, "DOT")
        && Tokens.is(value.getChild(0), "TOK_TABLE_OR_COL")
        && isRegex(value.getChild(1))) {
      table = value.getChild(0);
      names = value.getChild(1).getText();
    } else {
      return Optional.empty();
    }
    try {
      return Optional.of(
              new Star(
                  item,
                  from,
                  table == null ? null : AstNodes.name(table.getChild(0)),
                  Pattern.compile(
                      BaseSemanticAnalyzer.unescapeIdentifier(names), Pattern.CASE_INSENSITIVE)))
          .filter(star -> !star.columns.isEmpty());
    } catch (PatternSyntaxException e) {
      return Optional.empty();
    }
  }

  private static boolean isRegex(Tree identifier) {
    return !AstNodes.name(identifier).matches("[\\p{L}\\p{Nd}_]*")
        && Statement.current()
            .filter(it -> "none".equals(it.conf().get("hive.support.quoted.identifiers")))
            .isPresent();
  }

  boolean hiveExpandsRight() {
    return columns.size() == hivesColumns.size()
        && IntStream.range(0, columns.size())
            .allMatch(i -> columns.get(i).isSameAs(hivesColumns.get(i)));
  }

  void expand(StatementText text) {
    text.replace(item.getChild(0), columns);
    Tree select = item.getParent();
    List<Tree> items = AstNodes.children(select).collect(Collectors.toList());
    int position = items.indexOf(item);
    items.remove(position);
    items.addAll(position, columns.stream().map(Column::item).collect(Collectors.toList()));
    AstNodes.setChildren(select, items);
  }
}
