package io.propolis.rules.repair.subquery;

import io.propolis.hive.statement.AstNodes;
import io.propolis.hive.statement.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.bytebuddy.asm.Advice;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.QB;

/**
 * Has the outer query compute an aggregate of its own columns that is written inside an {@link
 * EvaluatedExists}, as in {@code HAVING EXISTS (SELECT count(*) FROM b HAVING count(*) >
 * sum(a.v))}. Hive would count it among the subquery's functions. Its columns must be qualified,
 * since no names are resolved yet when Hive collects a block's aggregates.
 */
public final class OuterAggregates {
  private OuterAggregates() {}

  /**
   * Hive has come to a node in its search for a block's aggregate functions. Returns whether it is
   * to pass that node by.
   */
  public static boolean visit(ASTNode node, QB block, Map<String, ASTNode> functions) {
    // If a subquery is all of HAVING, Hive comes only to its operator.
    Tree subquery = Tokens.is(node, "TOK_SUBQUERY_OP") ? node.getParent() : node;
    if (Tokens.is(subquery, "TOK_SUBQUERY_EXPR")) {
      if (isInGroupingBlock(subquery) && RepairExistsOverAggregate.evaluates(subquery)) {
        adopt(subquery.getChild(1), block, functions);
      } else if (subquery.getChildCount() > 2 && OuterScope.resolvesNames()) {
        // Hive overlooks the left side of IN too.
        AstNodes.parts(subquery.getChild(2)).stream()
            .filter(it -> AstNodes.calls(it, FunctionInfo::isGenericUDAF))
            .forEach(it -> functions.put(it.toStringTree(), (ASTNode) it));
      }
      return false;
    }
    return OuterScope.resolvesNames()
        && AstNodes.calls(node, FunctionInfo::isGenericUDAF)
        && !tablesOf(node).isEmpty()
        && tablesOf(node).stream().noneMatch(block.getAliases()::contains)
        && OuterScope.computes(node);
  }

  /** In any other block, one more aggregate would change the rows. */
  private static boolean isInGroupingBlock(Tree subquery) {
    Tree block = subquery.getAncestor(Tokens.type("TOK_INSERT"));
    return block != null
        && AstNodes.children(block)
            .anyMatch(it -> Tokens.is(it, "TOK_HAVING") || Tokens.is(it, "TOK_GROUPBY"));
  }

  private static void adopt(Tree query, QB block, Map<String, ASTNode> functions) {
    List<Tree> parts = AstNodes.parts(query);
    Set<String> hidden =
        parts.stream()
            .filter(it -> Tokens.is(it, "TOK_TABREF") || Tokens.is(it, "TOK_SUBQUERY"))
            .map(OuterAggregates::aliasOf)
            .collect(Collectors.toSet());
    parts.stream()
        .filter(it -> AstNodes.calls(it, FunctionInfo::isGenericUDAF) && readsOnly(it, block))
        .filter(it -> tablesOf(it).stream().noneMatch(hidden::contains))
        .forEach(it -> functions.put(it.toStringTree(), (ASTNode) it));
  }

  private static String aliasOf(Tree source) {
    Tree last = source.getChild(source.getChildCount() - 1);
    Tree name = source.getChild(0);
    return BaseSemanticAnalyzer.unescapeIdentifier(
            (Tokens.is(last, "Identifier") ? last : name.getChild(name.getChildCount() - 1))
                .getText())
        .toLowerCase(Locale.ROOT);
  }

  private static boolean readsOnly(Tree call, QB block) {
    List<String> tables = tablesOf(call);
    return !tables.isEmpty() && block.getAliases().containsAll(tables);
  }

  /** Lists what qualifies the columns of a call, and the columns that nothing qualifies. */
  private static List<String> tablesOf(Tree call) {
    return AstNodes.parts(call).stream()
        .filter(it -> Tokens.is(it, "TOK_TABLE_OR_COL"))
        .map(it -> OuterScope.nameOf(it).toLowerCase(Locale.ROOT))
        .collect(Collectors.toList());
  }

  static final class Collecting {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.Argument(0) ASTNode node,
        @Advice.Argument(1) QB block,
        @Advice.Argument(2) Map<String, ASTNode> functions) {
      return visit(node, block, functions);
    }
  }
}
