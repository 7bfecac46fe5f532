package io.propolis.hive.statement;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** Searches and builds Hive's AST. */
public final class AstNodes {
  private AstNodes() {}

  /** Builds a node of a token such as {@code DOT}. It stands for no text of the statement. */
  public static ASTNode of(String token, String text, Tree... children) {
    ASTNode node = new ASTNode(new CommonToken(Tokens.type(token), text));
    Arrays.stream(children).forEach(node::addChild);
    return node;
  }

  public static ASTNode identifier(String name) {
    return of("Identifier", name);
  }

  /** Gives a node other children. */
  public static void setChildren(Tree node, List<? extends Tree> children) {
    while (node.getChildCount() > 0) {
      node.deleteChild(node.getChildCount() - 1);
    }
    children.forEach(node::addChild);
  }

  /** Returns the name that an identifier means, in lower case. */
  public static String name(Tree identifier) {
    return BaseSemanticAnalyzer.unescapeIdentifier(identifier.getText()).toLowerCase(Locale.ROOT);
  }

  public static Stream<Tree> children(Tree node) {
    return IntStream.range(0, node.getChildCount()).mapToObj(node::getChild);
  }

  /** Lists a node and all below it. */
  public static List<Tree> parts(Tree node) {
    List<Tree> parts = new ArrayList<>(Collections.singleton(node));
    for (int i = 0; i < parts.size(); i++) {
      children(parts.get(i)).forEach(parts::add);
    }
    return parts;
  }

  /** Searches an expression of one query block, and not its subqueries. */
  public static boolean holds(Tree expression, Predicate<Tree> test) {
    // The operator and the query are followed by the left side of an IN.
    int first = Tokens.is(expression, "TOK_SUBQUERY_EXPR") ? 2 : 0;
    for (int i = first; i < expression.getChildCount(); i++) {
      if (holds(expression.getChild(i), test)) {
        return true;
      }
    }
    return test.test(expression);
  }

  /** Returns whether a node calls a kind of function, and has no OVER. */
  public static boolean calls(Tree node, Predicate<FunctionInfo> kind) {
    boolean isCall =
        (Tokens.is(node, "TOK_FUNCTION")
                || Tokens.is(node, "TOK_FUNCTIONDI")
                || Tokens.is(node, "TOK_FUNCTIONSTAR"))
            && Tokens.is(node.getChild(0), "Identifier")
            && children(node).noneMatch(it -> Tokens.is(it, "TOK_WINDOWSPEC"));
    try {
      FunctionInfo function =
          isCall
              ? FunctionRegistry.getFunctionInfo(
                  BaseSemanticAnalyzer.unescapeIdentifier(node.getChild(0).getText()))
              : null;
      return function != null && kind.test(function);
    } catch (SemanticException unknown) {
      return false;
    }
  }
}
