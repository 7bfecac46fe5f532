package io.propolis.rules.repair.subquery;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.hive.statement.AstNodes;
import io.propolis.hive.statement.Tokens;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import net.bytebuddy.asm.Advice;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.QBSubQueryParseInfo;

/**
 * Has an EXISTS over an aggregate evaluated if it may have no row.
 *
 * <p>Hive replaces it by TRUE while it reads the query, if an aggregate function occurs anywhere in
 * the select list and there is no plain GROUP BY. The row may yet be missing: HAVING, QUALIFY,
 * LIMIT or a table function can drop it, grouping sets need not have a total, and the function may
 * belong to a nested subquery. Those are read like any other subquery.
 *
 * <p>Since Hive never looks inside, a statement runs whatever such a subquery holds, and must go on
 * running. So the outer row may be read anywhere in it, by {@link OuterScope} and {@link
 * OuterAggregates}, and the repairs of subqueries decorrelate it.
 */
public final class RepairExistsOverAggregate extends WovenRepair {
  private static final String PLANNER = "parse.CalcitePlanner$CalcitePlannerAction";

  public RepairExistsOverAggregate() {
    super(
        "Evaluates an EXISTS over an aggregate that may have no row",
        JoinPoint.ql("parse.QBSubQueryParseInfo", "parse", Reading.class),
        JoinPoint.ql(PLANNER, "genSubQueryRelNode", OuterScope.Subqueries.class),
        JoinPoint.ql(
            PLANNER, named("genLogicalPlan").and(takesArguments(4)), EvaluatedExists.Block.class),
        JoinPoint.ql(
            "parse.SubQueryUtils", "subqueryRestrictionCheck", OuterScope.Restrictions.class),
        JoinPoint.ql(
            "parse.type.TypeCheckProcFactory", "processGByExpr", OuterScope.Expression.class),
        JoinPoint.ql(
            "parse.type.JoinCondTypeCheckProcFactory$JoinCondColumnExprProcessor",
            "process",
            OuterScope.JoinColumn.class),
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveRelFieldTrimmer", "trimChild", OuterScope.Trimming.class),
        JoinPoint.ql(
            "parse.SemanticAnalyzer",
            "doPhase1GetAllAggregations",
            OuterAggregates.Collecting.class));
  }

  /** Returns what Hive is to believe of a subquery. */
  public static QBSubQueryParseInfo reviewed(ASTNode subquery, QBSubQueryParseInfo read) {
    OuterScope scope = OuterScope.current();
    if (scope == null) {
      return read;
    }
    scope.evaluated =
        read.hasFullAggregate() && evaluates(subquery)
            ? new EvaluatedExists(read.getOperator())
            : null;
    return scope.evaluated == null ? read : scope.evaluated;
  }

  /** Returns whether a subquery is an EXISTS that Hive takes for TRUE, and must not. */
  static boolean evaluates(Tree subquery) {
    Tree operator = subquery.getChild(0).getChild(0);
    if (operator == null
        || !(Tokens.is(operator, "KW_EXISTS")
            || Tokens.is(operator, "TOK_SUBQUERY_OP_NOTEXISTS"))) {
      return false;
    }
    Tree block = ((ASTNode) subquery.getChild(1)).getFirstChildWithType(Tokens.type("TOK_INSERT"));
    return AstNodes.children(block).noneMatch(clause -> Tokens.is(clause, "TOK_GROUPBY"))
        && AstNodes.parts(block.getChild(1)).stream()
            .anyMatch(part -> AstNodes.calls(part, FunctionInfo::isGenericUDAF))
        && !hasRow(block)
        && acts(RepairExistsOverAggregate.class);
  }

  private static boolean hasRow(Tree block) {
    Tree select = block.getChild(1);
    return AstNodes.children(block).noneMatch(RepairExistsOverAggregate::mayDropRow)
        && AstNodes.holds(select, part -> AstNodes.calls(part, FunctionInfo::isGenericUDAF))
        && !AstNodes.holds(select, part -> AstNodes.calls(part, FunctionInfo::isGenericUDTF));
  }

  private static boolean mayDropRow(Tree clause) {
    if (Tokens.is(clause, "TOK_LIMIT")) {
      // The children are the offset, if there is one, and the count.
      int last = clause.getChildCount() - 1;
      return isZero(clause.getChild(last)) || (last > 0 && !isZero(clause.getChild(0)));
    }
    if (Tokens.is(clause, "TOK_GROUPING_SETS")) {
      return AstNodes.children(clause)
          .filter(set -> Tokens.is(set, "TOK_GROUPING_SETS_EXPRESSION"))
          .allMatch(set -> set.getChildCount() > 0);
    }
    return Tokens.is(clause, "TOK_HAVING") || Tokens.is(clause, "TOK_QUALIFY");
  }

  private static boolean isZero(Tree number) {
    return number.getText().matches("0+");
  }

  static final class Reading {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ASTNode subquery,
        @Advice.Return(readOnly = false) QBSubQueryParseInfo read) {
      read = reviewed(subquery, read);
    }
  }
}
