package io.propolis.hive.workaround;

import java.util.Arrays;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * Tells the nodes of Hive's syntax tree by the names of their tokens. The numbers differ between
 * Hive versions, and the compiler would copy those of one into the jar.
 */
final class AstTokens {
  private AstTokens() {}

  static String nameOf(Tree node) {
    int type = node.getType();
    return type >= 0 && type < HiveParser.tokenNames.length ? HiveParser.tokenNames[type] : "";
  }

  static boolean is(Tree node, String... names) {
    return Arrays.asList(names).contains(nameOf(node));
  }
}
