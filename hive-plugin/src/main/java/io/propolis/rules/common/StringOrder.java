package io.propolis.rules.common;

import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;

/**
 * Makes MIN and MAX order strings as ORDER BY and a join's comparison do: by their UTF-8 bytes.
 *
 * <p>Where a string arrives as a Java {@code String}, as from Avro, from Parquet in row mode and
 * from some functions, MIN and MAX among them, those aggregates compare UTF-16 units instead, in a
 * struct too. That puts the characters beyond U+FFFF before those from U+E000. {@code
 * RepairStringOrder} corrects this too, but a rewrite cannot rely on it: that repair can be
 * switched off, and does not reach MapReduce.
 */
public final class StringOrder {
  private StringOrder() {}

  /** Returns an equal value over the same input, which MIN and MAX compare by its bytes. */
  public static RexNode byBytes(RexNode value, RelNode input) {
    if (!isString(value.getType()) || !(isComputedString(value) || mayGiveJavaStrings(input))) {
      return value;
    }
    Calls calls = new Calls(input);
    return calls.call("concat", value, calls.string(""));
  }

  /** Returns whether {@link #byBytes} succeeds. It does not reach into an array or struct. */
  public static boolean canOrder(RelDataType type, RelNode input) {
    return isString(type) || !holdsString(type) || !mayGiveJavaStrings(input);
  }

  /**
   * Returns whether each MIN and MAX of an aggregate gives the same when it is computed elsewhere.
   * Over a format that is always read in row mode, Hive's own result may be that of Java's order.
   */
  public static boolean canMove(Aggregate aggregate) {
    RelNode input = aggregate.getInput();
    return aggregate.getAggCallList().stream()
        .filter(call -> AggregateCalls.isExtremum(call) && holdsString(call.getType()))
        .allMatch(
            call ->
                isString(call.getType())
                    && Plans.nodes(input).stream().noneMatch(StringOrder::alwaysGivesJavaStrings));
  }

  private static boolean alwaysGivesJavaStrings(RelNode rel) {
    return rel instanceof TableScan
        && readsJavaStrings((TableScan) rel)
        && !(rel.getTable() instanceof RelOptHiveTable
            && VectorizedInputFormatInterface.class.isAssignableFrom(
                ((RelOptHiveTable) rel.getTable()).getHiveTableMD().getInputFormatClass()));
  }

  private static boolean holdsString(RelDataType type) {
    RelDataType element = type.getComponentType();
    return isString(type)
        || (element != null && holdsString(element))
        || (type.isStruct()
            && RelOptUtil.getFieldTypeList(type).stream().anyMatch(StringOrder::holdsString));
  }

  private static boolean isString(RelDataType type) {
    return type.getSqlTypeName() == SqlTypeName.VARCHAR && type.getPrecision() == Integer.MAX_VALUE;
  }

  /** CASE and {@code concat} always give bytes. */
  private static boolean isComputedString(RexNode value) {
    return isString(value.getType())
        && value instanceof RexCall
        && !value.isA(SqlKind.CASE)
        && !Expressions.nameOf((RexCall) value).matches("concat|\\|\\|");
  }

  private static boolean mayGiveJavaStrings(RelNode plan) {
    return Plans.nodes(plan).stream()
        .anyMatch(
            rel ->
                rel instanceof TableFunctionScan
                    || (rel instanceof Aggregate
                        && ((Aggregate) rel)
                            .getAggCallList().stream()
                                .anyMatch(call -> holdsString(call.getType())))
                    || (rel instanceof TableScan && readsJavaStrings((TableScan) rel))
                    || Plans.expressions(rel).stream()
                        .anyMatch(
                            value ->
                                isComputedString(value)
                                    || (value instanceof RexCall
                                        && Expressions.isNested(value.getType()))));
  }

  /** The values of a partition column are always given as bytes. */
  private static boolean readsJavaStrings(TableScan scan) {
    return !(scan.getTable() instanceof RelOptHiveTable)
        || holdJavaStrings(((RelOptHiveTable) scan.getTable()).getHiveTableMD().getFields());
  }

  private static boolean holdJavaStrings(List<? extends StructField> fields) {
    return fields.stream().anyMatch(field -> holdsJavaStrings(field.getFieldObjectInspector()));
  }

  /** Returns whether an inspector gives a Java {@code String}, also inside a nested value. */
  public static boolean holdsJavaStrings(ObjectInspector type) {
    switch (type.getCategory()) {
      case PRIMITIVE:
        return type instanceof StringObjectInspector
            && !((StringObjectInspector) type).preferWritable();
      case LIST:
        return holdsJavaStrings(((ListObjectInspector) type).getListElementObjectInspector());
      case MAP:
        return holdsJavaStrings(((MapObjectInspector) type).getMapKeyObjectInspector())
            || holdsJavaStrings(((MapObjectInspector) type).getMapValueObjectInspector());
      case STRUCT:
        return holdJavaStrings(((StructObjectInspector) type).getAllStructFieldRefs());
      default:
        return false;
    }
  }
}
