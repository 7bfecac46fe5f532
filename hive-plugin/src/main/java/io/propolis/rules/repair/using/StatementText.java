package io.propolis.rules.repair.using;

import java.util.List;
import java.util.stream.Collectors;
import org.antlr.runtime.tree.Tree;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.HiveUtils;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.TableMask;
import org.apache.hadoop.hive.ql.parse.UnparseTranslator;

/**
 * The texts that Hive writes of a statement, with its stars spelled out: the one that a view keeps,
 * and the one that it parses again once it has put masks in. Neither is open to other packages.
 */
final class StatementText {
  private final UnparseTranslator view;
  private final TableMask masks;
  private final boolean isMasked;
  private final HiveConf conf;

  StatementText(SemanticAnalyzer analyzer) throws SemanticException {
    view = (UnparseTranslator) field(analyzer, "unparseTranslator");
    masks = (TableMask) field(analyzer, "tableMask");
    conf = (HiveConf) field(analyzer, "conf");
    isMasked = masks.isEnabled();
  }

  private static Object field(SemanticAnalyzer analyzer, String name) {
    try {
      return FieldUtils.readField(analyzer, name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  void quote(Tree identifier) {
    view.addIdentifierTranslation((ASTNode) identifier);
  }

  void replace(Tree star, List<Column> columns) {
    String text =
        columns.stream()
            .map(column -> column.itemText(name -> HiveUtils.unparseIdentifier(name, conf)))
            .collect(Collectors.joining(", "));
    try {
      MethodUtils.invokeMethod(view, true, "addTranslation", star, text);
      if (isMasked) {
        MethodUtils.invokeMethod(masks, true, "addTranslation", star, text);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
