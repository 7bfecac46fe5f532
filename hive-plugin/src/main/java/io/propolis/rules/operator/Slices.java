package io.propolis.rules.operator;

import io.propolis.exec.nested.SliceOperator;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorSelectOperator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IdentityExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.jspecify.annotations.Nullable;

/** Plants a {@link SliceOperator}. */
final class Slices {
  private Slices() {}

  /** Does nothing unless the select calls a function that gives an array or a map. */
  static void plantBefore(VectorSelectOperator select) {
    if (select.getConf().getColList().stream().noneMatch(Slices::buildsCollection)) {
      return;
    }
    SliceOperator.Desc desc = new SliceOperator.Desc();
    desc.written = writtenBy(select.getVExpressions()).distinct().toArray();
    desc.setStatistics(Splice.copy(select.getStatistics()));
    Operator<?> slicer = new SliceOperator(select.getCompilationOpContext(), desc);
    Operator<?> parent = select.getParentOperators().remove(0);
    parent.replaceChild(select, slicer);
    slicer.getParentOperators().add(parent);
    Splice.link(slicer, select);
  }

  private static boolean buildsCollection(ExprNodeDesc column) {
    return column instanceof ExprNodeGenericFuncDesc
        && (column.getTypeInfo() instanceof ListTypeInfo
            || column.getTypeInfo() instanceof MapTypeInfo);
  }

  private static IntStream writtenBy(VectorExpression @Nullable [] expressions) {
    return expressions == null
        ? IntStream.empty()
        : Arrays.stream(expressions)
            .filter(it -> it != null && !(it instanceof IdentityExpression))
            .flatMapToInt(
                it ->
                    IntStream.concat(
                        IntStream.of(it.getOutputColumnNum()), writtenBy(it.getChildExpressions())))
            .filter(column -> column >= 0);
  }
}
