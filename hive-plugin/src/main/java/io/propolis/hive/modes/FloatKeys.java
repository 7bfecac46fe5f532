package io.propolis.hive.modes;

import java.util.ArrayList;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPlus;

/** Gives -0.0 and 0.0 one form as keys: adding zero changes no other value, in either mode. */
public final class FloatKeys {
  private FloatKeys() {}

  public static boolean isFloatingPoint(ExprNodeDesc value) {
    return value.getTypeString().matches("float|double");
  }

  public static ExprNodeDesc plusZero(ExprNodeDesc key) throws SemanticException {
    Object zero = key.getTypeString().equals("float") ? (Object) 0f : (Object) 0d;
    return ExprNodeGenericFuncDesc.newInstance(
        new GenericUDFOPPlus(),
        new ArrayList<>(Arrays.asList(key, new ExprNodeConstantDesc(key.getTypeInfo(), zero))));
  }

  public static boolean addsZero(ExprNodeDesc value) {
    if (!(value instanceof ExprNodeGenericFuncDesc)
        || !(((ExprNodeGenericFuncDesc) value).getGenericUDF() instanceof GenericUDFOPPlus)
        || !isFloatingPoint(value)
        || !value.getChildren().get(0).getTypeInfo().equals(value.getTypeInfo())) {
      return false;
    }
    ExprNodeDesc term = value.getChildren().get(1);
    return term instanceof ExprNodeConstantDesc
        && String.valueOf(((ExprNodeConstantDesc) term).getValue()).matches("0(\\.0)?");
  }
}
