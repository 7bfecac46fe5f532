package io.propolis.rules.repair.join;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Vertex;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBaseCompare;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualNS;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqualNS;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of an anti join whose only key is text and NULL: {@code NOT EXISTS (... WHERE b.s
 * = a.s)}.
 *
 * <p>Such a row matches nothing and must be returned. Hive's vectorized map join for a single
 * string key drops it. The one for any number of keys does not, so that is chosen. Shuffle joins,
 * row mode, and keys that have just been filtered are left alone.
 */
public final class RepairAntiJoinOnNullText extends PhysicalRule<List<MapJoinOperator>>
    implements Repair {
  private static final String NATIVE = "hive.vectorized.execution.mapjoin.native";

  /** Creates the rule. */
  public RepairAntiJoinOnNullText() {
    super(
        Registry.REPAIR_FAMILY,
        "Keeps rows with a NULL string key in an anti join that runs as a vectorized map join");
  }

  @Override
  public Optional<List<MapJoinOperator>> match(Vertex vertex) {
    if (!vertex.mayBeVectorized() || !vertex.conf().getBoolean(NATIVE + ".enabled", true)) {
      return Optional.empty();
    }
    return Optional.of(
            vertex.operators().stream()
                .filter(MapJoinOperator.class::isInstance)
                .map(MapJoinOperator.class::cast)
                .filter(RepairAntiJoinOnNullText::isEndangered)
                .collect(Collectors.toList()))
        .filter(joins -> !joins.isEmpty());
  }

  private static boolean isEndangered(MapJoinOperator operator) {
    MapJoinDesc join = operator.getConf();
    List<ExprNodeDesc> keys =
        join.getKeys().getOrDefault((byte) join.getPosBigTable(), Collections.emptyList());
    return Arrays.stream(join.getConds()).anyMatch(it -> it.getType() == JoinDesc.ANTI_JOIN)
        && keys.size() == 1
        && keys.get(0).getTypeString().matches("string|binary|(var)?char.*")
        && !hasValue(keys.get(0), operator.getParentOperators().get(join.getPosBigTable()));
  }

  /** Follows a column up to a filter that drops its NULLs. */
  private static boolean hasValue(@Nullable ExprNodeDesc value, Operator<?> source) {
    if (!(value instanceof ExprNodeColumnDesc)) {
      return false;
    }
    String column = ((ExprNodeColumnDesc) value).getColumn();
    if (source instanceof SelectOperator && source.getColumnExprMap() != null) {
      return !source.getParentOperators().isEmpty()
          && hasValue(source.getColumnExprMap().get(column), source.getParentOperators().get(0));
    }
    return source instanceof FilterOperator
        && rejectsNull(((FilterOperator) source).getConf().getPredicate(), column);
  }

  private static boolean rejectsNull(ExprNodeDesc condition, String column) {
    if (!(condition instanceof ExprNodeGenericFuncDesc)) {
      return false;
    }
    if (FunctionRegistry.isOpAnd(condition)) {
      return condition.getChildren().stream().anyMatch(part -> rejectsNull(part, column));
    }
    GenericUDF function = ((ExprNodeGenericFuncDesc) condition).getGenericUDF();
    boolean nullSafe =
        function instanceof GenericUDFOPEqualNS || function instanceof GenericUDFOPNotEqualNS;
    return (function instanceof GenericUDFOPNotNull
            || (function instanceof GenericUDFBaseCompare && !nullSafe))
        && condition.getChildren().stream()
            .filter(ExprNodeColumnDesc.class::isInstance)
            .anyMatch(operand -> ((ExprNodeColumnDesc) operand).getColumn().equals(column));
  }

  @Override
  public void apply(List<MapJoinOperator> joins, Vertex vertex) {
    joins.forEach(join -> vertex.vectorizeUnder(join, NATIVE + ".multikey.only.enabled", "true"));
  }
}
