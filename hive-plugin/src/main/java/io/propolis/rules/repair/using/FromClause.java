package io.propolis.rules.repair.using;

import io.propolis.hive.statement.AstNodes;
import io.propolis.hive.statement.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ParseUtils;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** A chain of joins, read from left to right both as the standard does and as Hive's CBO does. */
final class FromClause {
  /** The columns of the tables, but for those on the right of a semi join. */
  final List<Column> ofTables = new ArrayList<>();

  /** The columns for which {@code *} stands. */
  final List<Column> columns = new ArrayList<>();

  /** Each ON condition, with the columns that it may name. */
  final Map<Tree, List<Column>> conditions = new LinkedHashMap<>();

  /** Each join with USING, and the ON condition that means the same. */
  private final Map<Tree, ASTNode> equalities = new LinkedHashMap<>();

  /** The columns that Hive gives for {@code *}. */
  private List<Column> hivesColumns = Collections.emptyList();

  private boolean hiveJoinsRight = true;

  private FromClause() {}

  static boolean hasUsing(Tree join) {
    return isJoin(join) && (isUsing(join) || hasUsing(join.getChild(0)));
  }

  private static boolean isJoin(Tree node) {
    return ParseUtils.isJoinToken((ASTNode) node)
        || Tokens.is(node, "TOK_CROSSJOIN")
        || isSemi(node);
  }

  private static boolean isUsing(Tree join) {
    return join.getChildCount() > 2 && Tokens.is(join.getChild(2), "TOK_TABCOLNAME");
  }

  private static boolean isSemi(Tree join) {
    return Tokens.is(join, "TOK_LEFTSEMIJOIN");
  }

  /** Returns nothing for a clause that Hive is going to refuse, as for a key that a side lacks. */
  static Optional<FromClause> read(Tree join, Function<String, Optional<RowResolver>> tables)
      throws SemanticException {
    FromClause from = new FromClause();
    return from.add(join, tables) ? Optional.of(from) : Optional.empty();
  }

  private boolean add(Tree node, Function<String, Optional<RowResolver>> tables)
      throws SemanticException {
    if (isJoin(node) && !add(node.getChild(0), tables)) {
      return false;
    }
    String alias =
        BaseSemanticAnalyzer.getTableAlias((ASTNode) (isJoin(node) ? node.getChild(1) : node));
    List<Column> right = new ArrayList<>();
    Optional.ofNullable(alias)
        .flatMap(tables)
        .map(it -> it.getFieldMap(alias))
        .orElse(Collections.emptyMap())
        .forEach(
            (name, column) -> {
              if (!column.isHiddenVirtualCol()) {
                right.add(new Column(alias, name));
              }
            });
    if (right.isEmpty()) {
      return false;
    }
    if (isJoin(node) && isUsing(node)) {
      return joinUsing(node, alias, right);
    }
    if (isJoin(node) && node.getChildCount() > 2) {
      conditions.put(node.getChild(2), concat(columns, right));
    }
    if (!isSemi(node)) {
      columns.addAll(right);
      ofTables.addAll(right);
    }
    hivesColumns = new ArrayList<>(ofTables);
    return true;
  }

  private boolean joinUsing(Tree join, String alias, List<Column> right) {
    List<String> written =
        AstNodes.children(join.getChild(2)).map(Tree::getText).collect(Collectors.toList());
    List<String> names =
        AstNodes.children(join.getChild(2))
            .map(AstNodes::name)
            .distinct()
            .collect(Collectors.toList());
    // Hive takes all keys from the last table that has the first. After a join, it minds the case.
    Optional<Column> first =
        last(ofTables, isJoin(join.getChild(0)) ? written.get(0) : names.get(0));
    List<Column> keys = new ArrayList<>();
    List<Column> hivesKeys = new ArrayList<>();
    for (String name : names) {
      Column left = last(columns, name).orElse(null);
      Column partner = last(right, name).orElse(null);
      if (left == null || partner == null) {
        return false;
      }
      equalities.merge(
          join,
          AstNodes.of("EQUAL", "=", left.value(), partner.value()),
          (others, next) -> AstNodes.of("KW_AND", "and", others, next));
      keys.add(left.joined(join, alias));
      Optional<Column> taken = first.map(it -> it.sibling(name));
      hiveJoinsRight &= taken.filter(left::isSameAs).isPresent() && !isSemi(join);
      if (written.contains(name)) {
        hivesKeys.add(Tokens.is(join, "TOK_RIGHTOUTERJOIN") ? partner : taken.orElse(left));
      }
    }
    if (!isSemi(join)) {
      ofTables.addAll(right);
      hivesColumns = concat(hivesKeys, without(ofTables, written));
      List<Column> others = without(concat(columns, right), names);
      columns.clear();
      columns.addAll(concat(keys, others));
    }
    return true;
  }

  /** A name that occurs twice on one side is the last table's, as on stock Hive. */
  private static Optional<Column> last(List<Column> columns, String name) {
    return columns.stream().filter(it -> it.name.equals(name)).reduce((earlier, later) -> later);
  }

  private static List<Column> without(List<Column> columns, List<String> names) {
    return columns.stream().filter(it -> !names.contains(it.name)).collect(Collectors.toList());
  }

  private static List<Column> concat(List<Column> first, List<Column> second) {
    List<Column> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  boolean hasTable(String alias) {
    return ofTables.stream().anyMatch(column -> column.isOf(alias));
  }

  boolean hiveJoinsRight() {
    return hiveJoinsRight;
  }

  List<Column> hivesColumns() {
    return hivesColumns;
  }

  void replaceUsing(StatementText text) {
    equalities.forEach(
        (join, condition) -> {
          AstNodes.children(join.getChild(2)).forEach(text::quote);
          join.setChild(2, condition);
        });
  }
}
