package io.propolis.hive.statement;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * The token types of Hive's AST, by name. Each Hive version numbers them anew, and the compiler
 * would copy one version's number in place of a constant of {@link HiveParser}.
 */
public final class Tokens {
  private static final Map<String, Integer> TYPES = new ConcurrentHashMap<>();

  private Tokens() {}

  /** Returns the running Hive's number for a token such as {@code TOK_SELECT}. */
  public static int type(String name) {
    return TYPES.computeIfAbsent(name, Tokens::read);
  }

  public static boolean is(Tree node, String name) {
    return node.getType() == type(name);
  }

  private static int read(String name) {
    try {
      return HiveParser.class.getField(name).getInt(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this Hive lacks the token " + name, e);
    }
  }
}
