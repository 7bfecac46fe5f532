package io.propolis.rules.repair.using;

import io.propolis.hive.statement.AstNodes;
import io.propolis.hive.statement.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.QBParseInfo;

/** The places where a query block reads the keys of its USING: its stars, and their bare names. */
final class QueryBlock {
  private final FromClause from;
  private final List<Star> stars = new ArrayList<>();
  private final Map<Tree, Column> keys = new LinkedHashMap<>();

  /** The items of a select list that are a key's name alone. */
  private final Map<Tree, Column> items = new LinkedHashMap<>();

  QueryBlock(QBParseInfo block, FromClause from) {
    this.from = from;
    from.conditions.forEach((on, columns) -> search(on, columns, Collections.emptySet()));
    // A multi-insert has several.
    for (String insert : block.getClauseNames()) {
      read(block.getSelForClause(insert));
    }
  }

  /** A name keeps the meaning that Hive gives it: that of a result, or of a grouping key. */
  private void read(Tree select) {
    Set<String> aliases = new HashSet<>();
    Set<String> results = new HashSet<>();
    for (Tree item : AstNodes.children(select).collect(Collectors.toList())) {
      Optional<Star> star = Star.of(item, from);
      star.ifPresent(stars::add);
      star.ifPresent(it -> it.columns.forEach(column -> results.add(column.name)));
      if (Tokens.is(item, "TOK_SELEXPR")) {
        AstNodes.children(item).skip(1).forEach(alias -> aliases.add(AstNodes.name(alias)));
        if (item.getChildCount() == 1) {
          columnName(item.getChild(0)).ifPresent(results::add);
        }
      }
    }
    List<Tree> clauses = AstNodes.children(select.getParent()).collect(Collectors.toList());
    Set<String> grouped = groupedWithTable(clauses);
    for (Tree clause : clauses) {
      Set<String> taken = new HashSet<>();
      if (!Tokens.is(clause, "TOK_WHERE") && !isGroupBy(clause)) {
        taken.addAll(grouped);
      }
      if (isAny(clause, "TOK_HAVING", "TOK_QUALIFY")) {
        taken.addAll(aliases);
      } else if (isAny(clause, "TOK_ORDERBY", "TOK_SORTBY", "TOK_CLUSTERBY", "TOK_DISTRIBUTEBY")) {
        taken.addAll(aliases);
        taken.addAll(results);
      }
      search(clause, from.columns, taken);
    }
    AstNodes.children(select)
        .filter(item -> item.getChildCount() == 1)
        .forEach(
            item ->
                Optional.ofNullable(keys.get(item.getChild(0)))
                    .ifPresent(key -> items.put(item, key)));
  }

  /** After {@code GROUP BY b.k}, Hive takes {@code k} for that column. */
  private static Set<String> groupedWithTable(List<Tree> clauses) {
    Set<String> qualified = new HashSet<>();
    Set<String> bare = new HashSet<>();
    clauses.stream()
        .filter(QueryBlock::isGroupBy)
        .flatMap(AstNodes::children)
        .forEach(key -> columnName(key).ifPresent((Tokens.is(key, "DOT") ? qualified : bare)::add));
    qualified.removeAll(bare);
    return qualified;
  }

  private static boolean isGroupBy(Tree clause) {
    return isAny(
        clause, "TOK_GROUPBY", "TOK_ROLLUP_GROUPBY", "TOK_CUBE_GROUPBY", "TOK_GROUPING_SETS");
  }

  private static boolean isAny(Tree node, String... tokens) {
    return Stream.of(tokens).anyMatch(token -> Tokens.is(node, token));
  }

  private static Optional<String> columnName(Tree value) {
    return isAny(value, "TOK_TABLE_OR_COL", "DOT")
        ? Optional.of(AstNodes.name(value.getChild(value.getChildCount() - 1)))
        : Optional.empty();
  }

  /** Leaves out subqueries, and the names that are taken. An aggregate's argument has none. */
  private void search(Tree node, List<Column> visible, Set<String> taken) {
    if (Tokens.is(node, "TOK_TABLE_OR_COL")) {
      String name = AstNodes.name(node.getChild(0));
      List<Column> named =
          visible.stream().filter(it -> it.name.equals(name)).collect(Collectors.toList());
      if (named.size() == 1 && named.get(0).isKey && !taken.contains(name)) {
        keys.put(node, named.get(0));
      }
    } else if (!Tokens.is(node, "TOK_QUERY") && !namesTable(node)) {
      Set<String> inner =
          AstNodes.calls(node, FunctionInfo::isGenericUDAF) ? Collections.emptySet() : taken;
      AstNodes.children(node).forEach(child -> search(child, visible, inner));
    }
  }

  private boolean namesTable(Tree node) {
    return Tokens.is(node, "DOT")
        && Tokens.is(node.getChild(0), "TOK_TABLE_OR_COL")
        && from.hasTable(AstNodes.name(node.getChild(0).getChild(0)));
  }

  boolean namesKey() {
    return !keys.isEmpty();
  }

  boolean hiveExpandsRight() {
    return stars.stream().allMatch(Star::hiveExpandsRight);
  }

  /** Changes each node in place, since Hive has noted the arguments of windows by now. */
  void qualifyKeys() {
    keys.forEach(
        (node, key) -> {
          ASTNode value = key.value();
          ((ASTNode) node).token = value.getToken();
          AstNodes.setChildren(node, AstNodes.children(value).collect(Collectors.toList()));
        });
    items.forEach((item, key) -> item.addChild(AstNodes.identifier(key.name)));
  }

  void expandStars(StatementText text) {
    stars.forEach(star -> star.expand(text));
  }
}
