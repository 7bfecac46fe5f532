package io.propolis.rules.repair.window;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Vertex;
import io.propolis.rules.common.WindowOperators;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Lets {@code row_number() OVER (ORDER BY NULL)} run. Hive's vectorizer checks the types of a
 * window's columns but not of its keys, and the operator then fails on one that it cannot compare
 * or buffer. It also takes the NULL in {@code lag(v, 1, NULL)} for 0. The row operator is right.
 */
public final class RepairWindowTypes extends PhysicalRule<PTFOperator> implements Repair {
  /** Creates the rule. */
  public RepairWindowTypes() {
    super(
        Registry.REPAIR_FAMILY,
        "Lets a window have a key or a default that is NULL, or a key of a rare type");
  }

  @Override
  public String ticket() {
    return "HIVE-29568";
  }

  @Override
  public Optional<PTFOperator> match(Vertex vertex) {
    return WindowOperators.vectorized(vertex).filter(RepairWindowTypes::fails);
  }

  private static boolean fails(PTFOperator window) {
    return WindowOperators.partitionKeys(window).stream().anyMatch(key -> !isComparable(key))
        || WindowOperators.orderKeys(window).stream()
            .anyMatch(key -> !isComparable(key) || isComputedInterval(key))
        || WindowOperators.functions(window).stream().anyMatch(RepairWindowTypes::defaultsToNull);
  }

  private static boolean defaultsToNull(WindowFunctionDef function) {
    return WindowOperators.nameOf(function).matches("lag|lead")
        && function.getArgs().size() == 3
        && ExprNodeDescUtils.isNullConstant(function.getArgs().get(2).getExprNode());
  }

  private static boolean isComparable(ExprNodeDesc key) {
    return key.getTypeInfo() instanceof PrimitiveTypeInfo
        && !key.getTypeInfo().equals(TypeInfoFactory.voidTypeInfo);
  }

  private static boolean isComputedInterval(ExprNodeDesc key) {
    return !(key instanceof ExprNodeColumnDesc)
        && key.getTypeInfo().equals(TypeInfoFactory.intervalDayTimeTypeInfo);
  }

  @Override
  public void apply(PTFOperator window, Vertex vertex) {
    vertex.runInRowMode();
  }
}
