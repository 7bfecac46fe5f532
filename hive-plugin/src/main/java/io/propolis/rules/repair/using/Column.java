package io.propolis.rules.repair.using;

import io.propolis.hive.statement.AstNodes;
import io.propolis.hive.statement.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/** A column of a FROM clause: one of a table, or a key that USING has made of several. */
final class Column {
  final String name;
  final boolean isKey;

  /** The aliases of the tables of whose columns it is the first that is not NULL. */
  private final List<String> sources;

  /** The aliases of the tables whose column of that name equals it in every row. */
  private final Set<String> equals;

  Column(String table, String name) {
    this(name, false, Collections.singletonList(table), Collections.singleton(table));
  }

  private Column(String name, boolean isKey, List<String> sources, Set<String> equals) {
    this.name = name;
    this.isKey = isKey;
    this.sources = sources;
    this.equals = equals;
  }

  /** Returns the key that a join makes of this column and that of the table on its right. */
  Column joined(Tree join, String right) {
    List<String> values = new ArrayList<>(sources);
    Set<String> same = new HashSet<>(equals);
    if (Tokens.is(join, "TOK_FULLOUTERJOIN")) {
      values.add(right);
      same.clear();
    } else if (Tokens.is(join, "TOK_RIGHTOUTERJOIN")) {
      values = Collections.singletonList(right);
      same = Collections.singleton(right);
    } else if (!Tokens.is(join, "TOK_LEFTOUTERJOIN")) {
      same.add(right);
    }
    return new Column(name, true, values, same);
  }

  /** Returns whether a column of a table has this one's name and values. */
  boolean isSameAs(Column ofTable) {
    return name.equals(ofTable.name) && equals.containsAll(ofTable.sources);
  }

  /** Returns another column of this one's table. */
  Column sibling(String other) {
    return new Column(sources.get(0), other);
  }

  boolean isOf(String table) {
    return sources.contains(table);
  }

  ASTNode value() {
    if (sources.size() == 1) {
      return in(sources.get(0));
    }
    ASTNode call = AstNodes.of("TOK_FUNCTION", "TOK_FUNCTION", AstNodes.identifier("coalesce"));
    sources.forEach(table -> call.addChild(in(table)));
    return call;
  }

  private ASTNode in(String table) {
    ASTNode alias = AstNodes.of("TOK_TABLE_OR_COL", "TOK_TABLE_OR_COL", AstNodes.identifier(table));
    return AstNodes.of("DOT", ".", alias, AstNodes.identifier(name));
  }

  /** Returns it as an item of a select list. */
  ASTNode item() {
    ASTNode item = AstNodes.of("TOK_SELEXPR", "TOK_SELEXPR", value());
    if (sources.size() > 1) {
      item.addChild(AstNodes.identifier(name));
    }
    return item;
  }

  /** Returns the text of {@link #item}. */
  String itemText(UnaryOperator<String> quote) {
    String columns =
        sources.stream()
            .map(table -> quote.apply(table) + "." + quote.apply(name))
            .collect(Collectors.joining(", "));
    return sources.size() == 1 ? columns : "coalesce(" + columns + ") AS " + quote.apply(name);
  }
}
