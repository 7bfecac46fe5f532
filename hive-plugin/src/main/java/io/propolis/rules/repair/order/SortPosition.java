package io.propolis.rules.repair.order;

import io.propolis.hive.statement.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.QB;
import org.apache.hadoop.hive.ql.parse.QBMetaData;
import org.apache.hadoop.hive.ql.parse.QBParseInfo;

/** A sort key that the user wrote as a position, for {@link RepairOrderByPosition}. */
final class SortPosition {
  private final Tree parent;
  private final int child;
  private final int column;

  private SortPosition(Tree parent, int child, int column) {
    this.parent = parent;
    this.child = child;
    this.column = column;
  }

  /** Finds those of one INSERT clause, which is what Hive calls a select list and all after it. */
  static List<SortPosition> of(QB block, String clause) {
    QBParseInfo info = block.getParseInfo();
    List<SortPosition> found = new ArrayList<>();
    Stream.of(
            info.getOrderByForClause(clause),
            info.getSortByForClause(clause),
            info.getClusterByForClause(clause))
        .filter(Objects::nonNull)
        .forEach(keys -> collect(keys, block, clause, found));
    return found;
  }

  private static void collect(Tree keys, QB block, String clause, List<SortPosition> found) {
    boolean hasDirections = !Tokens.is(keys, "TOK_CLUSTERBY");
    for (int i = 0; i < keys.getChildCount(); i++) {
      Tree parent = hasDirections ? keys.getChild(i).getChild(0) : keys;
      int child = hasDirections ? 0 : i;
      int item = itemOf(parent.getChild(child), block.getParseInfo().getSelForClause(clause));
      int column = item < 0 ? item : columnOf(item, block, clause);
      if (column >= 0) {
        found.add(new SortPosition(parent, child, column));
      }
    }
  }

  /** Returns the index in the select list that a key names, or a negative number. */
  private static int itemOf(Tree key, Tree select) {
    // With CBO disabled, Hive has put the item's own expression there, and would look for its
    // names among the results. Only a bare column is sure to be found.
    for (int i = 0; i < select.getChildCount(); i++) {
      Tree item = select.getChild(i);
      if (key.equals(item.getChild(0))) {
        return item.getChildCount() == 1 && isColumn(key) ? -1 : i;
      }
    }
    // A number that has no line in the text is a constant from CBO's plan.
    return Tokens.is(key, "Number") && key.getLine() > 0 && key.getText().matches("\\d{1,9}")
        ? Integer.parseInt(key.getText()) - 1
        : -1;
  }

  private static boolean isColumn(Tree value) {
    return Tokens.is(value, "TOK_TABLE_OR_COL") || Tokens.is(value, "DOT");
  }

  /** Under {@code INSERT INTO t (b, a)}, the select list has been put in the table's order. */
  private static int columnOf(int item, QB block, String clause) {
    ASTNode target = block.getParseInfo().getDestForClause(clause);
    Tree insert = target == null ? null : target.getParent();
    Tree names =
        insert == null
            ? null
            : ((ASTNode) insert).getFirstChildWithType(Tokens.type("TOK_TABCOLNAME"));
    if (names == null) {
      return item;
    }
    return item < names.getChildCount()
        ? writtenColumns(block.getMetaData(), clause)
            .indexOf(names.getChild(item).getText().toLowerCase(Locale.ROOT))
        : -1;
  }

  private static List<String> writtenColumns(QBMetaData metadata, String clause) {
    Table table = metadata.getDestTableForAlias(clause);
    List<FieldSchema> stored =
        table != null ? table.getCols() : metadata.getDestPartitionForAlias(clause).getCols();
    List<String> names =
        stored.stream().map(FieldSchema::getName).collect(Collectors.toCollection(ArrayList::new));
    Map<String, String> partition = metadata.getPartSpecForAlias(clause);
    if (partition != null) {
      partition.keySet().stream().filter(key -> partition.get(key) == null).forEach(names::add);
    }
    return names;
  }

  /** Returns the index of the column in the rows that are sorted, which may have fewer. */
  int column() {
    return column;
  }

  /** Puts a node in the key's place, and returns what puts the key back. */
  Runnable replaceBy(ASTNode node) {
    Tree key = parent.getChild(child);
    parent.setChild(child, node);
    return () -> parent.setChild(child, key);
  }
}
