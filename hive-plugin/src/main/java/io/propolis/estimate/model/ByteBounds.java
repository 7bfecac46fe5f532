package io.propolis.estimate.model;

import static io.propolis.estimate.model.RowBounds.times;
import static io.propolis.estimate.model.TableBounds.UNBOUNDED;

import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.FunctionProperty;
import io.propolis.api.plan.Subplans;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Bounds the hash table of an operator's rows. No average counts: a filter may keep just the
 * longest strings, so a column takes all bytes that it has, or its longest value in every row.
 */
final class ByteBounds {
  /** What a map join's hash table spends on a row beside its values. */
  static final double BYTES_PER_HASHED_ROW = 32;

  /** A character takes up to so many bytes in UTF-8. */
  private static final double CHARACTER = 4;

  /** A value of fixed size takes up to so many times that as text. */
  private static final double AS_TEXT = 4;

  private final RowBounds rows;

  ByteBounds(RowBounds rows) {
    this.rows = rows;
  }

  /**
   * Returns a bound if there is one within a limit. It reads no more of the tables than it must.
   */
  OptionalDouble within(RelNode rel, double limit) {
    ImmutableBitSet columns = ImmutableBitSet.range(Subplans.width(rel));
    double count = rows.rows(rel);
    double bytes = count * BYTES_PER_HASHED_ROW;
    if (bytes > limit) {
      return OptionalDouble.empty();
    }
    double loose = bytes + columns.asList().stream().mapToDouble(it -> total(rel, it)).sum();
    if (loose <= limit) {
      return OptionalDouble.of(loose);
    }
    for (int column : columns) {
      bytes += Math.min(total(rel, column), times(count, longest(rel, column)));
      if (bytes > limit) {
        return OptionalDouble.empty();
      }
    }
    return OptionalDouble.of(bytes);
  }

  /** Bounds all values of a column together. */
  private double total(RelNode rel, int column) {
    return rows.once(() -> countTotal(rel, column), "total", rel, column);
  }

  private double countTotal(RelNode rel, int column) {
    RelDataType type = Subplans.typeOf(rel, column);
    double declared = times(rows.rows(rel), widthOf(type));
    if (isFixed(type)) {
      return declared;
    }
    if (RowBounds.readsTable(rel)) {
      return Math.min(declared, rows.table(rel).bytes(RowBounds.nameOf(rel, column)));
    }
    return Math.min(
        declared,
        rel instanceof Project
            ? sizeOf(rel, column, rows.rows(rel), it -> total(Plans.input(rel, 0), it))
            : rows.sum(
                rel, column, it -> times(it.copies.getAsDouble(), total(it.input, it.column))));
  }

  /** Bounds any one value of a column. */
  private double longest(RelNode rel, int column) {
    return rows.once(() -> countLongest(rel, column), "longest", rel, column);
  }

  private double countLongest(RelNode rel, int column) {
    RelDataType type = Subplans.typeOf(rel, column);
    if (isFixed(type)) {
      return widthOf(type);
    }
    if (RowBounds.readsTable(rel)) {
      return Math.min(widthOf(type), rows.table(rel).longest(RowBounds.nameOf(rel, column)));
    }
    return Math.min(
        widthOf(type),
        rel instanceof Project
            ? sizeOf(rel, column, 1, it -> longest(Plans.input(rel, 0), it))
            : rows.sum(rel, column, it -> longest(it.input, it.column)));
  }

  /** Bounds a projection's value in so many rows, given the size of each input column in those. */
  private double sizeOf(RelNode project, int column, double count, IntToDoubleFunction inputs) {
    return sizeOf(Plans.expressions(project).get(column), count, inputs);
  }

  private double sizeOf(RexNode value, double count, IntToDoubleFunction inputs) {
    if (isFixed(value.getType())) {
      return times(count, AS_TEXT * widthOf(value.getType()));
    }
    if (value instanceof RexInputRef) {
      return inputs.applyAsDouble(((RexInputRef) value).getIndex());
    }
    if (value instanceof RexLiteral) {
      return times(count, CHARACTER * String.valueOf(((RexLiteral) value).getValue2()).length());
    }
    boolean notLonger =
        value instanceof RexFieldAccess || FunctionProperty.NOT_LONGER.holdsFor(value);
    return notLonger
        ? rows.once(
            () -> Plans.operands(value).stream().mapToDouble(it -> sizeOf(it, count, inputs)).sum(),
            "size",
            value,
            inputs)
        : UNBOUNDED;
  }

  private static boolean isFixed(RelDataType type) {
    return type.isStruct()
        ? type.getFieldList().stream().allMatch(field -> isFixed(field.getType()))
        : !Expressions.isNested(type) && !SqlTypeUtil.inCharOrBinaryFamilies(type);
  }

  /** Bounds a value by its type. Hive's STRING is a VARCHAR of the greatest length. */
  private static double widthOf(RelDataType type) {
    if (type.isStruct()) {
      return type.getFieldList().stream().mapToDouble(field -> widthOf(field.getType())).sum();
    }
    switch (type.getSqlTypeName()) {
      case BOOLEAN:
      case TINYINT:
      case SMALLINT:
      case INTEGER:
      case DATE:
        return Integer.BYTES;
      case BIGINT:
      case FLOAT:
      case DOUBLE:
        return Long.BYTES;
      case DECIMAL:
        return 3 + type.getPrecision() / 2.0;
      case CHAR:
      case VARCHAR:
        return type.getPrecision() > 0 ? CHARACTER * type.getPrecision() : UNBOUNDED;
      default:
        return isFixed(type) ? 2 * Long.BYTES : UNBOUNDED;
    }
  }
}
