package io.propolis.rules.operator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Follows columns back from the operator that reads them. */
final class Lineage {
  private Lineage() {}

  /** Returns what a sink computes for a reducer's column, such as {@code VALUE._col0}. */
  static Optional<ExprNodeDesc> sentAs(String name, ReduceSinkDesc sink) {
    boolean isKey = name.startsWith("KEY.");
    int index =
        (isKey ? sink.getOutputKeyColumnNames() : sink.getOutputValueColumnNames())
            .indexOf(name.substring(name.indexOf('.') + 1));
    return index < 0
        ? Optional.empty()
        : Optional.of((isKey ? sink.getKeyCols() : sink.getValueCols()).get(index));
  }

  /** Returns what a select computes for one of its columns. */
  static Optional<ExprNodeDesc> selectedAs(String name, SelectDesc select) {
    int index = select.getOutputColumnNames().indexOf(name);
    return index < 0 ? Optional.empty() : Optional.of(select.getColList().get(index));
  }

  /** Returns false if only filters and then selects follow an operator, and none reads a column. */
  static boolean isRead(String name, Operator<?> operator) {
    return operator.getChildOperators().stream()
        .anyMatch(
            child -> {
              Object desc = child.getConf();
              if (desc instanceof FilterDesc) {
                return reads(((FilterDesc) desc).getPredicate(), name) || isRead(name, child);
              }
              return !(desc instanceof SelectDesc)
                  || ((SelectDesc) desc).isSelStarNoCompute()
                  || ((SelectDesc) desc).getColList().stream().anyMatch(it -> reads(it, name));
            });
  }

  private static boolean reads(ExprNodeDesc expression, String name) {
    return expression.getCols() != null && expression.getCols().contains(name);
  }

  /** Returns copies of some expressions with each column replaced, unless one is unknown. */
  static Optional<List<ExprNodeDesc>> inline(
      List<ExprNodeDesc> expressions, Function<String, Optional<ExprNodeDesc>> columns) {
    List<ExprNodeDesc> copies = new ArrayList<>();
    for (ExprNodeDesc expression : expressions) {
      Optional<ExprNodeDesc> copy = inline(expression, columns);
      if (!copy.isPresent()) {
        return Optional.empty();
      }
      copies.add(copy.get());
    }
    return Optional.of(copies);
  }

  private static Optional<ExprNodeDesc> inline(
      ExprNodeDesc expression, Function<String, Optional<ExprNodeDesc>> columns) {
    if (expression instanceof ExprNodeColumnDesc) {
      return columns
          .apply(((ExprNodeColumnDesc) expression).getColumn())
          .map(it -> retyped(it, expression.getTypeInfo()));
    }
    if (expression.getChildren() == null) {
      return Optional.of(expression);
    }
    return inline(expression.getChildren(), columns)
        .map(
            operands -> {
              ExprNodeDesc copy = expression.clone();
              if (copy instanceof ExprNodeFieldDesc) {
                ((ExprNodeFieldDesc) copy).setDesc(operands.get(0));
              } else {
                Collections.copy(copy.getChildren(), operands);
              }
              return copy;
            });
  }

  /** Hive gives the key of a join the common type of both sides, without a cast. */
  private static ExprNodeDesc retyped(ExprNodeDesc column, TypeInfo type) {
    if (!(column instanceof ExprNodeColumnDesc)
        || !TypeInfoUtils.doPrimitiveCategoriesMatch(column.getTypeInfo(), type)) {
      return column;
    }
    ExprNodeDesc copy = column.clone();
    copy.setTypeInfo(type);
    return copy;
  }

  /**
   * Names the output of a source that a reader's column is, with only selects and filters between.
   */
  static Optional<String> outputOf(Operator<?> source, ExprNodeDesc column, Operator<?> reader) {
    if (!(column instanceof ExprNodeColumnDesc)) {
      return Optional.empty();
    }
    String name = ((ExprNodeColumnDesc) column).getColumn();
    Operator<?> parent = reader.getParentOperators().get(0);
    Object desc = parent.getConf();
    if (parent.equals(source)) {
      return Optional.of(name);
    }
    if (desc instanceof SelectDesc && !((SelectDesc) desc).isSelStarNoCompute()) {
      return selectedAs(name, (SelectDesc) desc).flatMap(it -> outputOf(source, it, parent));
    }
    return desc instanceof SelectDesc || desc instanceof FilterDesc
        ? outputOf(source, column, parent)
        : Optional.empty();
  }
}
