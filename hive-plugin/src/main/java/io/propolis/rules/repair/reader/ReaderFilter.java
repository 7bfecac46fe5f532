package io.propolis.rules.repair.reader;

import io.propolis.exec.repair.FloatFilterOrcInputFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveBaseChar;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBaseCompare;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualNS;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * A scan's filter, in a form that means the same and that a reader judges rightly. Readers take
 * -0.0 for less than 0.0. Parquet's compares text as the file has it, before CHAR(n) or VARCHAR(n)
 * cuts it, which matters only beside a constant of n characters or more.
 */
final class ReaderFilter {
  final ExprNodeGenericFuncDesc condition;
  boolean isChanged;

  /** Whether a reader may skip rows by the bounds of a FLOAT or DOUBLE. */
  boolean testsFloats;

  private final boolean hasParquet;

  ReaderFilter(ExprNodeGenericFuncDesc original, boolean hasParquet) {
    this.hasParquet = hasParquet;
    condition = revised(original);
  }

  private ExprNodeGenericFuncDesc revised(ExprNodeGenericFuncDesc call) {
    GenericUDF function = call.getGenericUDF();
    List<ExprNodeDesc> operands = new ArrayList<>(call.getChildren());
    if (function instanceof GenericUDFOPAnd
        || function instanceof GenericUDFOPOr
        || function instanceof GenericUDFOPNot) {
      operands.replaceAll(
          it -> it instanceof ExprNodeGenericFuncDesc ? revised((ExprNodeGenericFuncDesc) it) : it);
      return call(function, operands);
    }
    List<ExprNodeDesc> columns = new ArrayList<>(operands);
    columns.removeIf(it -> !(it instanceof ExprNodeColumnDesc));
    boolean compares =
        function instanceof GenericUDFBaseCompare
            || function instanceof GenericUDFBetween
            || function instanceof GenericUDFIn;
    if (!compares || columns.size() != 1) {
      return call;
    }
    ExprNodeDesc column = columns.get(0);
    ExprNodeGenericFuncDesc revised = call;
    if (FloatFilterOrcInputFormat.isFloatColumn(column)) {
      testsFloats = true;
      if (operands.stream().anyMatch(ReaderFilter::isZero)) {
        revised = withBothZeros(function, operands, column);
      }
    } else if (hasParquet && column.getTypeInfo() instanceof BaseCharTypeInfo) {
      int length = ((BaseCharTypeInfo) column.getTypeInfo()).getLength();
      if (textsOf(operands).anyMatch(it -> it.codePointCount(0, it.length()) >= length)) {
        revised = withLongerText(function, operands, column);
      }
    }
    isChanged |= !revised.getExprString().equals(call.getExprString());
    return revised;
  }

  /** No bound may lie between the zeros, and a list must have both. */
  private static ExprNodeGenericFuncDesc withBothZeros(
      GenericUDF function, List<ExprNodeDesc> operands, ExprNodeDesc column) {
    ExprNodeDesc below = new ExprNodeConstantDesc(-0d);
    ExprNodeDesc above = new ExprNodeConstantDesc(0d);
    int at = operands.indexOf(column);
    if (function instanceof GenericUDFOPEqualNS) {
      return hidden(function, operands, column);
    } else if (function instanceof GenericUDFOPEqual || function instanceof GenericUDFOPNotEqual) {
      ExprNodeGenericFuncDesc in = call(new GenericUDFIn(), column, below, above);
      return function instanceof GenericUDFOPEqual ? in : call(new GenericUDFOPNot(), in);
    } else if (function instanceof GenericUDFIn) {
      Collections.addAll(operands, below, above);
    } else if (function instanceof GenericUDFBetween) {
      replaceZero(operands, 2, below);
      replaceZero(operands, 3, above);
    } else {
      boolean cutsBeforeRight =
          function instanceof GenericUDFOPLessThan
              || function instanceof GenericUDFOPEqualOrGreaterThan;
      replaceZero(operands, 1 - at, cutsBeforeRight == (at == 0) ? below : above);
    }
    return call(function, operands);
  }

  private static void replaceZero(List<ExprNodeDesc> operands, int index, ExprNodeDesc zero) {
    if (isZero(operands.get(index))) {
      operands.set(index, zero);
    }
  }

  private static boolean isZero(ExprNodeDesc operand) {
    Object value = valueOf(operand);
    return (value instanceof Number && ((Number) value).doubleValue() == 0)
        || (value instanceof HiveDecimal && ((HiveDecimal) value).signum() == 0);
  }

  /** An equality still skips what starts with no constant of its own. Any other skips nothing. */
  private static ExprNodeGenericFuncDesc withLongerText(
      GenericUDF function, List<ExprNodeDesc> operands, ExprNodeDesc column) {
    List<String> texts = textsOf(operands).collect(Collectors.toList());
    ExprNodeGenericFuncDesc hidden = hidden(function, operands, column);
    if (!(function instanceof GenericUDFOPEqual || function instanceof GenericUDFIn)
        || texts.size() != operands.size() - 1
        || !texts.stream().allMatch(it -> it.matches("(?s).*[!-~]"))) {
      return hidden;
    }
    Comparator<String> byBytes = Comparator.comparing(Text::new);
    String first = Collections.min(texts, byBytes);
    texts.replaceAll(
        it -> it.substring(0, it.length() - 1) + (char) (it.charAt(it.length() - 1) + 1));
    return call(
        new GenericUDFOPAnd(),
        hidden,
        call(new GenericUDFOPEqualOrGreaterThan(), column, new ExprNodeConstantDesc(first)),
        call(
            new GenericUDFOPLessThan(),
            column,
            new ExprNodeConstantDesc(Collections.max(texts, byBytes))));
  }

  private static Stream<String> textsOf(List<ExprNodeDesc> operands) {
    return operands.stream()
        .map(ReaderFilter::valueOf)
        .filter(it -> it instanceof String || it instanceof HiveBaseChar)
        .map(
            it -> it instanceof HiveChar ? ((HiveChar) it).getStrippedValue() : String.valueOf(it));
  }

  private static @Nullable Object valueOf(ExprNodeDesc operand) {
    return operand instanceof ExprNodeConstantDesc
        ? ((ExprNodeConstantDesc) operand).getValue()
        : null;
  }

  private static ExprNodeGenericFuncDesc hidden(
      GenericUDF function, List<ExprNodeDesc> operands, ExprNodeDesc column) {
    operands.set(operands.indexOf(column), FloatFilterOrcInputFormat.hidden(column));
    return call(function, operands);
  }

  private static ExprNodeGenericFuncDesc call(GenericUDF function, ExprNodeDesc... operands) {
    return call(function, new ArrayList<>(Arrays.asList(operands)));
  }

  private static ExprNodeGenericFuncDesc call(GenericUDF function, List<ExprNodeDesc> operands) {
    return new ExprNodeGenericFuncDesc(TypeInfoFactory.booleanTypeInfo, function, operands);
  }
}
