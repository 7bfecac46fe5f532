package io.propolis.rules.repair.using;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.OpParseContext;
import org.apache.hadoop.hive.ql.parse.QB;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/**
 * Gives {@code JOIN ... USING (k)} the standard's meaning: the two columns become one, which has
 * the value of whichever side has a row.
 *
 * <p>Hive has no such column. It takes one table's for it, which an outer join may have padded,
 * remembers only the last USING for {@code *}, and leaves the key out of {@code t.*}. The name
 * {@code k} alone is ambiguous. A semi join fails, and so does any USING without CBO.
 *
 * <p>Once the tables' columns are known, and before their join is planned, the query block is
 * spelled out in the AST, as far as Hive would misread it:
 *
 * <pre>
 * SELECT * FROM a FULL JOIN b USING (k) WHERE k &gt; 1
 * =&gt;
 * SELECT coalesce(a.k, b.k) AS k, a.x, b.y FROM a FULL JOIN b ON a.k = b.k
 * WHERE coalesce(a.k, b.k) &gt; 1
 * </pre>
 */
public final class RepairJoinUsing extends WovenRepair {
  public RepairJoinUsing() {
    super(
        "Makes one column of the two that USING names, in every kind of join",
        JoinPoint.ql(
            "parse.CalcitePlanner$CalcitePlannerAction", "genJoinLogicalPlan", WithCbo.class),
        JoinPoint.ql("parse.SemanticAnalyzer", "genJoinTree", WithoutCbo.class));
  }

  @Override
  public boolean changesColumns() {
    return true;
  }

  /** CBO is about to plan a join of some plans, by their aliases. */
  public static void reviewPlans(
      SemanticAnalyzer analyzer,
      QB block,
      ASTNode join,
      Map<String, RelNode> plans,
      Map<RelNode, RowResolver> columns)
      throws SemanticException {
    review(
        analyzer, block, join, alias -> Optional.ofNullable(columns.get(plans.get(alias))), true);
  }

  /** The analyzer is about to plan a join of some operators, by their aliases. */
  public static void reviewOperators(
      SemanticAnalyzer analyzer,
      QB block,
      ASTNode join,
      Map<String, Operator<?>> operators,
      Map<Operator<?>, OpParseContext> contexts)
      throws SemanticException {
    review(
        analyzer,
        block,
        join,
        alias ->
            Optional.ofNullable(contexts.get(operators.get(alias)))
                .map(OpParseContext::getRowResolver),
        false);
  }

  private static void review(
      SemanticAnalyzer analyzer,
      QB block,
      ASTNode join,
      Function<String, Optional<RowResolver>> tables,
      boolean withCbo)
      throws SemanticException {
    if (!join.equals(block.getParseInfo().getJoinExpr()) || !FromClause.hasUsing(join)) {
      return;
    }
    FromClause from = FromClause.read(join, tables).orElse(null);
    if (from == null) {
      return;
    }
    QueryBlock query = new QueryBlock(block.getParseInfo(), from);
    boolean isMisread = !withCbo || !from.hiveJoinsRight() || !query.hiveExpandsRight();
    if ((isMisread || query.namesKey()) && acts(RepairJoinUsing.class)) {
      query.qualifyKeys();
      if (isMisread) {
        // Hive's expansion of a star counts on its own reading of USING, so both go together.
        StatementText text = new StatementText(analyzer);
        from.replaceUsing(text);
        query.expandStars(text);
      }
    }
  }

  static final class WithCbo {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.FieldValue("this$0") SemanticAnalyzer analyzer,
        @Advice.Argument(0) QB block,
        @Advice.Argument(1) ASTNode join,
        @Advice.Argument(2) Map<String, RelNode> plans,
        @Advice.FieldValue("relToHiveRR") Map<RelNode, RowResolver> columns)
        throws SemanticException {
      reviewPlans(analyzer, block, join, plans, columns);
    }
  }

  static final class WithoutCbo {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This SemanticAnalyzer analyzer,
        @Advice.Argument(0) QB block,
        @Advice.Argument(1) ASTNode join,
        @Advice.Argument(2) Map<String, Operator<?>> operators,
        @Advice.FieldValue("opParseCtx") Map<Operator<?>, OpParseContext> contexts)
        throws SemanticException {
      reviewOperators(analyzer, block, join, operators, contexts);
    }
  }
}
