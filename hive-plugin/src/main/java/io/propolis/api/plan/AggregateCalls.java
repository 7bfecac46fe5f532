package io.propolis.api.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveAggregate;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveGroupingID;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.SqlFunctionConverter;
import org.apache.hive.com.google.common.collect.ImmutableList;

/** Classifies aggregate calls, and builds them with Hive's functions and result types. */
public final class AggregateCalls {
  private static final Set<String> EXTREMA = new HashSet<>(Arrays.asList("min", "max"));
  private static final Set<String> TOTALS = new HashSet<>(Arrays.asList("sum", "count"));
  private static final Set<String> MOMENTS =
      new HashSet<>(Arrays.asList("avg", "var_pop", "var_samp", "stddev_pop", "stddev_samp"));

  /** The digits that Hive's SUM adds to a decimal, and the most that a decimal has. */
  private static final int SUM_DIGITS = 10;

  private static final int MAX_DIGITS = 38;

  private AggregateCalls() {}

  /** Returns the function's name in lower case. Hive gives synonyms, such as std, one name. */
  public static String nameOf(AggregateCall call) {
    return call.getAggregation().getName().toLowerCase(Locale.ROOT);
  }

  /** Returns whether the call is MIN or MAX. */
  public static boolean isExtremum(AggregateCall call) {
    return EXTREMA.contains(nameOf(call));
  }

  /**
   * Returns whether the call is SUM or COUNT. After Hive's {@code ppd} phase, averages and
   * variances consist of these.
   */
  public static boolean isTotal(AggregateCall call) {
    return TOTALS.contains(nameOf(call));
  }

  /** Returns whether the call is {@code GROUPING__ID}, which reads no rows. */
  public static boolean isGroupingId(AggregateCall call) {
    return call.getAggregation() instanceof HiveGroupingID;
  }

  /**
   * Returns a set's {@code GROUPING__ID}, whose highest bit is 1 if it leaves the first key out.
   */
  public static long idOfSet(ImmutableBitSet set, ImmutableBitSet keys) {
    long id = 0;
    for (int key : keys) {
      id = id * 2 + (set.get(key) ? 0 : 1);
    }
    return id;
  }

  /**
   * Returns whether a function is SUM, COUNT, MIN, MAX, AVG or of the variance family. These skip a
   * row in which an argument is NULL, and do not mind the order of rows.
   */
  public static boolean isStandard(SqlOperator function) {
    String name = function.getName().toLowerCase(Locale.ROOT);
    return EXTREMA.contains(name) || TOTALS.contains(name) || MOMENTS.contains(name);
  }

  /** Returns the input columns that DISTINCT calls read. */
  public static ImmutableBitSet distinctArguments(Aggregate aggregate) {
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    aggregate.getAggCallList().stream()
        .filter(AggregateCall::isDistinct)
        .forEach(call -> columns.addAll(call.getArgList()));
    return columns.build();
  }

  /** Returns whether the result stays the same however often each row occurs. */
  public static boolean ignoresDuplicates(AggregateCall call) {
    return isExtremum(call)
        || isGroupingId(call)
        || (call.isDistinct() && isStandard(call.getAggregation()));
  }

  /** Returns whether a sum of this type has all the spare digits that Hive means it to have. */
  public static boolean hasRoomToSum(RelDataType type) {
    return !SqlTypeUtil.isDecimal(type) || type.getPrecision() + SUM_DIGITS <= MAX_DIGITS;
  }

  /** Returns {@code count(*)}. */
  public static AggregateCall countRows(RelNode input) {
    return of("count", input, Collections.emptyList());
  }

  /** Returns the call of {@code sum}, {@code count}, {@code min} or {@code max} on a column. */
  public static AggregateCall of(String name, RelNode input, int column) {
    return of(name, input, Collections.singletonList(column));
  }

  /** Returns the call of {@code sum}, {@code count}, {@code min} or {@code max} on columns. */
  public static AggregateCall of(String name, RelNode input, List<Integer> columns) {
    List<RelDataType> arguments = SqlTypeUtil.projectTypes(input.getRowType(), columns);
    return of(name, columns, arguments, input.getCluster().getTypeFactory());
  }

  /** Returns the same for columns of an operator that is not built yet, given their types. */
  public static AggregateCall of(
      String name, List<Integer> columns, List<RelDataType> arguments, RelDataTypeFactory types) {
    RelDataType type = types.createTypeWithNullability(resultType(name, arguments, types), true);
    SqlAggFunction function =
        SqlFunctionConverter.getCalciteAggFn(name, false, ImmutableList.copyOf(arguments), type);
    return create(function, false, columns, type);
  }

  private static RelDataType resultType(
      String name, List<RelDataType> arguments, RelDataTypeFactory types) {
    if (EXTREMA.contains(name)) {
      return arguments.get(0);
    }
    if (!TOTALS.contains(name)) {
      throw new IllegalArgumentException("the result type of " + name + " is not known");
    }
    if (name.equals("count") || SqlTypeUtil.isIntType(arguments.get(0))) {
      return types.createSqlType(SqlTypeName.BIGINT);
    }
    RelDataType term = arguments.get(0);
    return SqlTypeUtil.isDecimal(term)
        ? types.createSqlType(
            SqlTypeName.DECIMAL,
            Math.min(MAX_DIGITS, term.getPrecision() + SUM_DIGITS),
            term.getScale())
        : types.createSqlType(SqlTypeName.DOUBLE);
  }

  /** Returns {@code GROUPING__ID}. */
  public static AggregateCall groupingId(RelNode input) {
    RelDataType type = input.getCluster().getTypeFactory().createSqlType(SqlTypeName.BIGINT);
    return create(HiveGroupingID.INSTANCE, false, Collections.emptyList(), type);
  }

  /** Returns the call of a function that Hive has already resolved for these argument types. */
  public static AggregateCall create(
      SqlAggFunction function, boolean distinct, List<Integer> columns, RelDataType type) {
    return create(function, distinct, columns, RelCollations.EMPTY, type);
  }

  @SuppressWarnings("deprecation") // The one factory that Calcite 1.25 and 1.33 share.
  private static AggregateCall create(
      SqlAggFunction function,
      boolean distinct,
      List<Integer> columns,
      RelCollation order,
      RelDataType type) {
    return AggregateCall.create(function, distinct, false, false, columns, -1, order, type, null);
  }

  /** Returns the same call, with its WITHIN GROUP, for an input that has more columns in front. */
  public static AggregateCall shift(AggregateCall call, int offset) {
    List<Integer> columns = new ArrayList<>(call.getArgList());
    columns.replaceAll(column -> column + offset);
    return create(
        call.getAggregation(),
        call.isDistinct(),
        columns,
        RelCollations.shift(call.getCollation(), offset),
        call.getType());
  }

  /** Returns whether the call has a WITHIN GROUP clause. */
  public static boolean isOrdered(AggregateCall call) {
    return !call.getCollation().getFieldCollations().isEmpty();
  }

  /** Groups a plan by some columns. Unlike {@code RelBuilder}, it simplifies nothing. */
  public static Aggregate group(RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
    return group(input, keys, Collections.singletonList(keys), calls);
  }

  /** Groups a plan by grouping sets over some columns. */
  public static Aggregate group(
      RelNode input, ImmutableBitSet keys, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
    List<ImmutableBitSet> sorted = new ArrayList<>(sets);
    sorted.sort(ImmutableBitSet.COMPARATOR);
    return new HiveAggregate(input.getCluster(), input.getTraitSet(), input, keys, sorted, calls);
  }

  /** Returns the different lists of arguments of which duplicates must be removed. */
  public static Set<List<Integer>> distinctLists(Aggregate aggregate) {
    return aggregate.getAggCallList().stream()
        .filter(call -> call.isDistinct() && !isExtremum(call))
        .map(AggregateCall::getArgList)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Returns the columns that must be grouped by to remove those duplicates. */
  public static ImmutableBitSet keysAndDistinctArguments(Aggregate aggregate) {
    ImmutableBitSet.Builder keys = aggregate.getGroupSet().rebuild();
    distinctLists(aggregate).forEach(keys::addAll);
    return keys.build();
  }
}
