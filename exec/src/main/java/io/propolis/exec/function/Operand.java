package io.propolis.exec.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/** Reads one operand of a call, be it a column of the batch or a constant. */
final class Operand {
  /** What a decoder puts for bytes that are not UTF-8. */
  static final char REPLACEMENT = 0xFFFD;

  final TypeInfo type;
  final PrimitiveCategory category;

  /** Is the same for operands that are likely to have the same values. */
  final String name;

  private final int column;
  private final @Nullable ExprNodeConstantDesc constant;
  private @Nullable String fixedText;
  private ColumnVector vector = new LongColumnVector(1);

  /**
   * Describes an operand.
   *
   * @param column where the batch has it, unless it is a constant
   */
  Operand(ExprNodeDesc value, int column) throws HiveException {
    this.column = column;
    type = value.getTypeInfo();
    category =
        type instanceof PrimitiveTypeInfo
            ? ((PrimitiveTypeInfo) type).getPrimitiveCategory()
            : PrimitiveCategory.UNKNOWN;
    name = value.getChildren() == null ? "column " + column : value.getExprString();
    constant = value instanceof ExprNodeConstantDesc ? (ExprNodeConstantDesc) value : null;
    if (constant != null) {
      vector = vectorOf(constant);
      fixedText = is(Kind.TEXT) ? decode(0) : null;
    }
  }

  private static ColumnVector vectorOf(ExprNodeConstantDesc constant) throws HiveException {
    VectorizedRowBatch holder = new VectorizedRowBatch(1);
    holder.cols[0] = VectorizedBatchUtil.createColumnVector(constant.getTypeInfo());
    holder.reset();
    VectorAssignRow assignment = new VectorAssignRow();
    assignment.init(constant.getTypeInfo(), 0);
    assignment.assignRowColumn(
        holder, 0, 0, constant.getWritableObjectInspector().getWritableConstantValue());
    holder.cols[0].isRepeating = true;
    return holder.cols[0];
  }

  boolean is(Kind kind) {
    switch (kind) {
      case TEXT:
        return category == PrimitiveCategory.STRING || category == PrimitiveCategory.VARCHAR;
      case FIXED_TEXT:
        return fixedText != null;
      case INTEGER:
        return bits() > 0;
      case FIXED_INTEGER:
        return isFixed() && is(Kind.INTEGER);
      case DATE:
        return category == PrimitiveCategory.DATE;
      case TIMESTAMP:
        return category == PrimitiveCategory.TIMESTAMP;
      case TIME:
        return is(Kind.TEXT) || is(Kind.DATE) || is(Kind.TIMESTAMP);
      default:
        return type.getTypeName().equals("array<string>");
    }
  }

  /** Returns the width of an integer, and 0 for other types. */
  int bits() {
    switch (category) {
      case BYTE:
        return Byte.SIZE;
      case SHORT:
        return Short.SIZE;
      case INT:
        return Integer.SIZE;
      case LONG:
        return Long.SIZE;
      default:
        return 0;
    }
  }

  boolean isFixed() {
    return constant != null;
  }

  String fixedText() {
    return Objects.requireNonNull(fixedText);
  }

  /** Turns to a batch, in which the operand has been computed. */
  void bind(VectorizedRowBatch batch) {
    if (constant == null) {
      vector = batch.cols[column];
    }
  }

  boolean isRepeating() {
    return vector.isRepeating;
  }

  boolean mayBeNull() {
    return !vector.noNulls;
  }

  /** Returns where the vector has a row's value. */
  int at(int row) {
    return vector.isRepeating ? 0 : row;
  }

  boolean isNull(int row) {
    return !vector.noNulls && vector.isNull[at(row)];
  }

  /** Returns an integer, or the days of a date. */
  long number(int row) {
    return ((LongColumnVector) vector).vector[at(row)];
  }

  byte[] bytes(int row) {
    return ((BytesColumnVector) vector).vector[at(row)];
  }

  int start(int row) {
    return ((BytesColumnVector) vector).start[at(row)];
  }

  int length(int row) {
    return ((BytesColumnVector) vector).length[at(row)];
  }

  boolean isEqual(int row, byte[] other, int start, int length) {
    return length(row) == length
        && (length == 0
            || WritableComparator.compareBytes(bytes(row), start(row), length, other, start, length)
                == 0);
  }

  /** Returns null if the bytes may not be UTF-8. */
  @Nullable String string(int row) {
    return fixedText != null ? fixedText : decode(row);
  }

  private @Nullable String decode(int row) {
    if (length(row) == 0) {
      return "";
    }
    String text = new String(bytes(row), start(row), length(row), UTF_8);
    return text.indexOf(REPLACEMENT) < 0 ? text : null;
  }

  /** Returns whether the bytes would come back from a Java string as they are. */
  boolean isUtf8(int row) {
    return isUtf8((BytesColumnVector) vector, at(row));
  }

  static boolean isUtf8(BytesColumnVector texts, int position) {
    byte[] bytes = texts.vector[position];
    int start = texts.start[position];
    int length = texts.length[position];
    int all = 0;
    for (int i = 0; i < length; i++) {
      all |= bytes[start + i];
    }
    return all >= 0 || new String(bytes, start, length, UTF_8).indexOf(REPLACEMENT) < 0;
  }

  TimestampColumnVector timestamps() {
    return (TimestampColumnVector) vector;
  }

  ListColumnVector lists() {
    return (ListColumnVector) vector;
  }
}
