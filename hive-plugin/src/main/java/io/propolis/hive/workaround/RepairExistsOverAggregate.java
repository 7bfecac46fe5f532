package io.propolis.hive.workaround;

import io.propolis.api.Repair;
import io.propolis.hive.install.JoinPoint;
import io.propolis.hive.statement.Tokens;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.bytebuddy.asm.Advice;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.QBSubQuery.SubQueryType;
import org.apache.hadoop.hive.ql.parse.QBSubQueryParseInfo;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/**
 * Has an EXISTS over an aggregate evaluated if it may have no row.
 *
 * <p>Hive replaces it by TRUE while it reads the query, if an aggregate function occurs anywhere in
 * the select list and there is no plain GROUP BY. The row may yet be missing: HAVING, QUALIFY,
 * LIMIT or a table function can drop it, grouping sets need not have a total, and the function may
 * belong to a nested subquery. Those get the plan of any other subquery.
 */
// Assigning to a parameter is how advice replaces a result.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
public final class RepairExistsOverAggregate extends Workaround implements Repair {
  public RepairExistsOverAggregate() {
    super(Scope.EVERY_PLAN, "Evaluates an EXISTS over an aggregate that may have no row");
  }

  @Override
  public List<JoinPoint> joinPoints() {
    return Collections.singletonList(
        JoinPoint.ql("parse.QBSubQueryParseInfo", "parse", Reading.class));
  }

  /** Returns what Hive is to believe of a subquery. */
  public static QBSubQueryParseInfo reviewed(ASTNode subquery, QBSubQueryParseInfo read)
      throws SemanticException {
    SubQueryType type = read.getOperator().getType();
    return read.hasFullAggregate()
            && (type == SubQueryType.EXISTS || type == SubQueryType.NOT_EXISTS)
            && isOn(RepairExistsOverAggregate.class)
            && !hasRow(subquery.getChild(1))
            && acts(RepairExistsOverAggregate.class)
        ? new QBSubQueryParseInfo(false, false, read.getOperator())
        : read;
  }

  private static boolean hasRow(Tree query) throws SemanticException {
    Tree block =
        children(query)
            .filter(child -> Tokens.is(child, "TOK_INSERT"))
            .findFirst()
            .orElseThrow(AssertionError::new);
    Tree select = block.getChild(1);
    return children(block).noneMatch(RepairExistsOverAggregate::mayDropRow)
        && holds(select, FunctionInfo::isGenericUDAF)
        && !holds(select, FunctionInfo::isGenericUDTF)
        && children(select)
            .flatMap(RepairExistsOverAggregate::children)
            .noneMatch(item -> Tokens.is(item, "TOK_TRANSFORM"));
  }

  private static boolean mayDropRow(Tree clause) {
    if (Tokens.is(clause, "TOK_LIMIT")) {
      // The children are the offset, if there is one, and the count.
      int last = clause.getChildCount() - 1;
      return isZero(clause.getChild(last)) || (last > 0 && !isZero(clause.getChild(0)));
    }
    if (Tokens.is(clause, "TOK_GROUPING_SETS")) {
      return children(clause)
          .filter(set -> Tokens.is(set, "TOK_GROUPING_SETS_EXPRESSION"))
          .allMatch(set -> set.getChildCount() > 0);
    }
    return Tokens.is(clause, "TOK_HAVING") || Tokens.is(clause, "TOK_QUALIFY");
  }

  private static boolean isZero(Tree number) {
    return number.getText().matches("0+");
  }

  /** Looks for a kind of function in one query block, and not in its subqueries. */
  private static boolean holds(Tree expression, Predicate<FunctionInfo> kind)
      throws SemanticException {
    if (Tokens.is(expression, "TOK_SUBQUERY_EXPR")) {
      // The operator and the query are followed by the left side of an IN.
      return expression.getChildCount() > 2 && holds(expression.getChild(2), kind);
    }
    if ((Tokens.is(expression, "TOK_FUNCTION")
            || Tokens.is(expression, "TOK_FUNCTIONDI")
            || Tokens.is(expression, "TOK_FUNCTIONSTAR"))
        && Tokens.is(expression.getChild(0), "Identifier")
        && children(expression).noneMatch(it -> Tokens.is(it, "TOK_WINDOWSPEC"))) {
      FunctionInfo function =
          FunctionRegistry.getFunctionInfo(
              BaseSemanticAnalyzer.unescapeIdentifier(expression.getChild(0).getText()));
      if (function != null && kind.test(function)) {
        return true;
      }
    }
    for (int i = 0; i < expression.getChildCount(); i++) {
      if (holds(expression.getChild(i), kind)) {
        return true;
      }
    }
    return false;
  }

  private static Stream<Tree> children(Tree node) {
    return IntStream.range(0, node.getChildCount()).mapToObj(node::getChild);
  }

  static final class Reading {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ASTNode subquery,
        @Advice.Return(readOnly = false) QBSubQueryParseInfo read)
        throws SemanticException {
      read = reviewed(subquery, read);
    }
  }
}
