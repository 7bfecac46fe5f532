package io.propolis.api.plan;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ConversionUtil;
import org.apache.calcite.util.NlsString;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveProject;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.SqlFunctionConverter;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.type.FunctionHelper;
import org.apache.hadoop.hive.ql.parse.type.HiveFunctionHelper;
import org.apache.hive.com.google.common.collect.ImmutableList;

/** Builds expressions as Hive's own translator would, with Hive's functions and result types. */
public final class Calls {
  private final RexBuilder rexBuilder;

  /** Builds expressions for the plan that an operator belongs to. */
  public Calls(RelNode anyOperator) {
    rexBuilder = anyOperator.getCluster().getRexBuilder();
  }

  /** Calls a Hive function or operator by its HiveQL name, with the casts that Hive would add. */
  public RexNode call(String name, RexNode... arguments) {
    return call(name, Arrays.asList(arguments));
  }

  /** Calls a Hive function or operator by its HiveQL name, with the casts that Hive would add. */
  public RexNode call(String name, List<RexNode> arguments) {
    try {
      FunctionHelper helper = new HiveFunctionHelper(rexBuilder);
      FunctionInfo function = helper.getFunctionInfo(name);
      RelDataType type = helper.getReturnType(function, arguments);
      return helper.getExpression(
          name, function, helper.convertInputs(function, arguments, type), type);
    } catch (SemanticException e) {
      throw new IllegalArgumentException("Hive refuses " + name + arguments, e);
    }
  }

  /** Calls a window function that numbers the rows of each partition. */
  public RexNode ranking(
      String name, List<RexNode> partition, List<RexFieldCollation> order, RexNode... arguments) {
    RelDataType type = type(SqlTypeName.INTEGER);
    List<RexNode> operands = Arrays.asList(arguments);
    return over(
        SqlFunctionConverter.getCalciteAggFn(
            name, false, ImmutableList.copyOf(RexUtil.types(operands)), type),
        type,
        operands,
        partition,
        order);
  }

  /** Calls a function that Hive has resolved for these arguments over each whole partition. */
  public RexNode over(
      SqlAggFunction function,
      RelDataType type,
      List<RexNode> arguments,
      List<RexNode> partition,
      List<RexFieldCollation> order) {
    return rexBuilder.makeOver(
        type,
        function,
        arguments,
        partition,
        ImmutableList.copyOf(order),
        RexWindowBounds.UNBOUNDED_PRECEDING,
        RexWindowBounds.UNBOUNDED_FOLLOWING,
        /* rows= */ true,
        /* allowPartial= */ true,
        /* nullWhenCountZero= */ false,
        /* distinct= */ false,
        /* ignoreNulls= */ false);
  }

  /** Returns an INT literal. */
  public RexNode literal(int value) {
    return literal(value, type(SqlTypeName.INTEGER));
  }

  /** Returns a literal of a numeric type. */
  public RexNode literal(long value, RelDataType type) {
    return rexBuilder.makeExactLiteral(BigDecimal.valueOf(value), nullable(type, false));
  }

  /** Returns a BIGINT literal. */
  public RexNode bigint(long value) {
    return literal(value, type(SqlTypeName.BIGINT));
  }

  /** Returns a STRING literal. */
  public RexNode string(String value) {
    RelDataTypeFactory types = rexBuilder.getTypeFactory();
    NlsString text =
        new NlsString(value, ConversionUtil.NATIVE_UTF16_CHARSET_NAME, SqlCollation.IMPLICIT);
    return rexBuilder.makeLiteral(
        text,
        types.createTypeWithCharsetAndCollation(
            types.createSqlType(SqlTypeName.VARCHAR, Integer.MAX_VALUE),
            Charset.forName(ConversionUtil.NATIVE_UTF16_CHARSET_NAME),
            SqlCollation.IMPLICIT),
        true);
  }

  /** Returns TRUE or FALSE. */
  public RexNode bool(boolean value) {
    return rexBuilder.makeLiteral(value);
  }

  /** Returns the NULL of a type. */
  public RexNode nullOf(RelDataType type) {
    return rexBuilder.makeNullLiteral(nullable(type, true));
  }

  /** Returns a nullable type that needs no precision. */
  public RelDataType type(SqlTypeName name) {
    return nullable(rexBuilder.getTypeFactory().createSqlType(name), true);
  }

  /** Converts a value as Hive's CAST does, unless it has that type already, nullability aside. */
  public RexNode cast(RexNode value, RelDataType type) {
    return hasType(value, type) ? value : rexBuilder.makeAbstractCast(nullable(type, true), value);
  }

  /** Returns whether a value has a type, nullability aside. */
  public boolean hasType(RexNode value, RelDataType type) {
    return SqlTypeUtil.equalSansNullability(rexBuilder.getTypeFactory(), value.getType(), type);
  }

  /** Returns {@code CASE WHEN condition THEN then ELSE otherwise END}, for values of one type. */
  public RexNode caseWhen(RexNode condition, RexNode then, RexNode otherwise) {
    boolean nullable = then.getType().isNullable() || otherwise.getType().isNullable();
    return rexBuilder.makeCall(
        nullable(then.getType(), nullable),
        SqlStdOperatorTable.CASE,
        Arrays.asList(condition, then, otherwise));
  }

  /** Returns a value where a condition is true, and NULL elsewhere. */
  public RexNode onlyIf(RexNode condition, RexNode value) {
    return caseWhen(condition, value, nullOf(value.getType()));
  }

  /** Returns {@code a = b}, for values of one type. */
  public RexNode equal(RexNode a, RexNode b) {
    return rexBuilder.makeCall(SqlStdOperatorTable.EQUALS, a, b);
  }

  /** Returns {@code a <=> b}, for values of one type. */
  public RexNode nullSafeEqual(RexNode a, RexNode b) {
    return rexBuilder.makeCall(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, a, b);
  }

  /** Returns {@code value IS NULL}. */
  public RexNode isNull(RexNode value) {
    return rexBuilder.makeCall(SqlStdOperatorTable.IS_NULL, value);
  }

  /** Returns {@code value IS NOT NULL}. */
  public RexNode isNotNull(RexNode value) {
    return rexBuilder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, value);
  }

  /**
   * Returns what holds for the rows that a filter on a deterministic condition drops. It is spelled
   * out, because by {@code IS NOT TRUE} Hive prunes the partition of NULLs.
   */
  public RexNode isNotTrue(RexNode condition) {
    return or(
        Arrays.asList(isNull(condition), rexBuilder.makeCall(SqlStdOperatorTable.NOT, condition)));
  }

  /** Returns the same value in a form that Hive takes for a new column, and not for a copy. */
  public RexNode recomputed(RexNode value) {
    return onlyIf(isNotNull(value), value);
  }

  /** Returns a condition that is always true, and that Hive can neither fold nor move. */
  public RexNode opaqueTrue() {
    return call("<", call("rand"), literal(1));
  }

  /** The same as {@link #opaqueTrue}. */
  public RexNode unforeseenTruth() {
    return opaqueTrue();
  }

  /** Returns a flat conjunction; TRUE for no conditions. */
  public RexNode and(Iterable<? extends RexNode> conditions) {
    return RexUtil.composeConjunction(rexBuilder, conditions);
  }

  /** Returns a flat conjunction. */
  public RexNode and(RexNode... conditions) {
    return and(Arrays.asList(conditions));
  }

  /** Returns a flat disjunction; FALSE for no conditions. */
  public RexNode or(Iterable<? extends RexNode> conditions) {
    return RexUtil.composeDisjunction(rexBuilder, conditions);
  }

  /** Returns references to all columns of an operator, in a list that may be changed. */
  public static List<RexNode> columnsOf(RelNode rel) {
    return new ArrayList<>(rel.getCluster().getRexBuilder().identityProjects(rel.getRowType()));
  }

  /** Casts a plan's first columns to a row type, names and nullability included. */
  public static RelNode conform(RelNode plan, RelDataType rowType) {
    return conform(plan, columnsOf(plan).subList(0, rowType.getFieldCount()), rowType);
  }

  /** Projects values and casts them to a row type, names and nullability included. */
  public static RelNode conform(RelNode input, List<RexNode> values, RelDataType rowType) {
    RexBuilder rexBuilder = input.getCluster().getRexBuilder();
    List<RexNode> cast = new ArrayList<>();
    for (RexNode value : Projections.withNullsOf(input, values)) {
      RelDataType type = rowType.getFieldList().get(cast.size()).getType();
      cast.add(value.getType().equals(type) ? value : rexBuilder.makeAbstractCast(type, value));
    }
    return HiveProject.create(input.getCluster(), input, cast, rowType, Collections.emptyList());
  }

  private RelDataType nullable(RelDataType type, boolean nullable) {
    return rexBuilder.getTypeFactory().createTypeWithNullability(type, nullable);
  }
}
