package io.propolis.rules.repair.grouping;

import io.propolis.api.ValueRepair;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.hive.modes.Computations;
import io.propolis.hive.modes.FloatKeys;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.PTFInvocationSpec.PartitionExpression;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.WindowingSpec;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;

/**
 * Makes one key of -0.0 and 0.0, as Hive's comparisons do. Its shuffles, hash tables and Bloom
 * filters go by a key's bits, so a FLOAT or DOUBLE key {@code x} of a join, a grouping or a
 * window's order becomes {@code x + 0}. That is done while Hive builds its operators, so a query
 * that also selects {@code x} still gets its sign, except from a grouping.
 *
 * <p>Beside a Bloom filter Hive tests the bounds of the other side's keys. One NaN there would fail
 * every row, so that test goes.
 */
public final class RepairFloatKeys extends WovenRepair implements ValueRepair {
  private static final String ANALYZER = "parse.SemanticAnalyzer";

  public RepairFloatKeys() {
    super(
        "Joins, groups and ranks -0.0 with 0.0, and keeps NaN from spoiling a Bloom filter",
        JoinPoint.ql(ANALYZER, "genJoinOperatorTypeCheck", Joining.class),
        JoinPoint.ql(ANALYZER, "genReduceSinkPlanForWindowing", Windowing.class),
        JoinPoint.ql("optimizer.Optimizer", "optimize", Grouping.class),
        JoinPoint.ql("plan.ExprNodeDescUtils", "getColumnExpr", Tracing.class),
        JoinPoint.ql("parse.TezCompiler", "generateTaskTree", Filtering.class));
  }

  /** Takes the keys of each input of a join. */
  public static void join(ExprNodeDesc[][] keys) throws SemanticException {
    for (ExprNodeDesc[] ofInput : keys) {
      for (int i = 0; i < ofInput.length; i++) {
        ofInput[i] = unsigned(ofInput[i]);
      }
    }
  }

  /** Hive is about to shuffle for a window. {@code RepairWindowKeys} has the other keys. */
  public static void window(SemanticAnalyzer analyzer, WindowingSpec window, RowResolver input)
      throws SemanticException {
    for (PartitionExpression key : window.getQueryPartitionSpec().getExpressions()) {
      if (FloatKeys.isFloatingPoint(analyzer.genExprNodeDesc(key.getExpression(), input))) {
        return;
      }
    }
    if (window.getQueryOrderSpec() == null) {
      return;
    }
    for (PartitionExpression key : window.getQueryOrderSpec().getExpressions()) {
      if (mayHaveSign(analyzer.genExprNodeDesc(key.getExpression(), input))
          && acts(RepairFloatKeys.class)) {
        key.setExpression(plusZero(key.getExpression()));
      }
    }
  }

  /** The numbers of the parser's tokens differ among Hive's versions, so it builds the tree. */
  private static ASTNode plusZero(ASTNode key) throws SemanticException {
    try {
      ASTNode sum = new ParseDriver().parseExpression("0 + 0");
      sum.setChild(0, (ASTNode) ParseDriver.adaptor.dupTree(key));
      return sum;
    } catch (ParseException e) {
      throw new SemanticException(e);
    }
  }

  /** The first operator of a grouping is a hash table, or else its shuffle. */
  public static void group(ParseContext plan) throws SemanticException {
    for (Operator<?> operator : OperatorGraph.downstream(plan.getTopOps().values())) {
      if (isGrouping(operator, GroupByDesc.Mode.HASH)) {
        GroupByDesc grouping = (GroupByDesc) operator.getConf();
        grouping.setKeys(unsigned(grouping.getKeys(), operator));
      } else if (operator instanceof ReduceSinkOperator && feedsRowsToGrouping(operator)) {
        ReduceSinkDesc shuffle = (ReduceSinkDesc) operator.getConf();
        shuffle.setKeyCols(unsigned(shuffle.getKeyCols(), operator));
        shuffle.setPartitionCols(unsigned(shuffle.getPartitionCols(), operator));
      }
    }
  }

  /** The groupings of a multi-insert may share a shuffle, which then forwards its rows. */
  private static boolean feedsRowsToGrouping(Operator<?> shuffle) {
    return shuffle.getChildOperators().stream()
        .anyMatch(
            it ->
                it instanceof ForwardOperator
                    || isGrouping(it, GroupByDesc.Mode.COMPLETE)
                    || isGrouping(it, GroupByDesc.Mode.PARTIAL1));
  }

  private static boolean isGrouping(Operator<?> operator, GroupByDesc.Mode mode) {
    return operator instanceof GroupByOperator
        && ((GroupByOperator) operator).getConf().getMode() == mode;
  }

  /** Hive's later optimizers trace a key by the operator's map of columns. */
  private static List<ExprNodeDesc> unsigned(List<ExprNodeDesc> keys, Operator<?> operator)
      throws SemanticException {
    List<ExprNodeDesc> revised = new ArrayList<>();
    for (ExprNodeDesc key : keys) {
      ExprNodeDesc form = unsigned(key);
      revised.add(form);
      if (FloatKeys.addsZero(form) && operator.getColumnExprMap() != null) {
        operator
            .getColumnExprMap()
            .replaceAll((name, old) -> !name.startsWith("VALUE.") && key.isSame(old) ? form : old);
      }
    }
    return revised;
  }

  private static ExprNodeDesc unsigned(ExprNodeDesc key) throws SemanticException {
    return mayHaveSign(key) && acts(RepairFloatKeys.class) ? FloatKeys.plusZero(key) : key;
  }

  private static boolean mayHaveSign(ExprNodeDesc key) {
    return FloatKeys.isFloatingPoint(key)
        && !FloatKeys.addsZero(key)
        && (!(key instanceof ExprNodeConstantDesc) || key.getExprString().startsWith("-0.0"));
  }

  /** Hive has settled which Bloom filters stay. */
  public static void dropBounds(ParseContext plan) {
    if (plan.getRsToSemiJoinBranchInfo().isEmpty()) {
      return;
    }
    List<ExprNodeGenericFuncDesc> calls =
        Computations.callsIn(OperatorGraph.downstream(plan.getTopOps().values()));
    for (ExprNodeGenericFuncDesc call : calls) {
      List<ExprNodeDesc> operands = call.getChildren();
      if (call.getGenericUDF() instanceof GenericUDFBetween
          && operands.get(2) instanceof ExprNodeDynamicValueDesc
          && FloatKeys.isFloatingPoint(operands.get(1))
          && acts(RepairFloatKeys.class)) {
        call.setGenericUDF(new GenericUDFOPNotNull());
        call.setChildren(new ArrayList<>(operands.subList(1, 2)));
      }
    }
  }

  static final class Joining {
    @Advice.OnMethodExit
    static void exit(@Advice.Return ExprNodeDesc[][] keys) throws SemanticException {
      join(keys);
    }
  }

  static final class Windowing {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This SemanticAnalyzer analyzer,
        @Advice.Argument(0) WindowingSpec spec,
        @Advice.Argument(1) RowResolver input)
        throws SemanticException {
      window(analyzer, spec, input);
    }
  }

  static final class Grouping {
    @Advice.OnMethodEnter
    static void enter(@Advice.FieldValue("pctx") ParseContext plan) throws SemanticException {
      group(plan);
    }
  }

  /** Hive builds a Bloom filter only for a key that it can trace to a column through casts. */
  static final class Tracing {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) ExprNodeDesc key) {
      if (FloatKeys.addsZero(key) && isInForce(RepairFloatKeys.class)) {
        key = key.getChildren().get(0);
      }
    }
  }

  static final class Filtering {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(1) ParseContext plan) {
      dropBounds(plan);
    }
  }
}
