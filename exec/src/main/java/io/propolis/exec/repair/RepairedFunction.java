package io.propolis.exec.repair;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a row-mode function of Hive's that mistreats some operands. For those it calls a
 * second instance of the function, with the operands in a form that it treats rightly.
 */
public abstract class RepairedFunction extends GenericUDF {
  private String repair = "";
  private int count;
  private @Nullable GenericUDF original;
  private transient @Nullable GenericUDF second;
  private transient @Nullable ObjectInspector output;
  private transient DeferredObject[] given = {};

  /** Returns the form in which the second instance is to take an operand. */
  abstract ObjectInspector inspect(int position, ObjectInspector operand);

  /** Returns the operands for the second instance, or null if Hive's result is right. */
  abstract @Nullable Object @Nullable [] prepare(DeferredObject[] operands) throws HiveException;

  /** Takes what the second instance has made of the prepared operands. */
  @Nullable Object finish(@Nullable Object result) {
    return result;
  }

  /** Makes this stand in for a function of so many operands. Any further one is ignored. */
  public final RepairedFunction around(String name, GenericUDF function, int operands) {
    repair = name;
    original = function;
    count = operands;
    return this;
  }

  /**
   * Returns the call with this function. Hive takes two calls of one class with equal operands for
   * the same, so the new one has the name of Hive's function as a last operand.
   */
  public final ExprNodeGenericFuncDesc in(ExprNodeGenericFuncDesc call) {
    List<ExprNodeDesc> operands = new ArrayList<>(call.getChildren());
    operands.add(new ExprNodeConstantDesc(original().getUdfName() + original().getClass()));
    return new ExprNodeGenericFuncDesc(call.getTypeInfo(), this, call.getFuncText(), operands);
  }

  private GenericUDF original() {
    return Objects.requireNonNull(original);
  }

  @Override
  public final ObjectInspector initialize(ObjectInspector[] all) throws UDFArgumentException {
    ObjectInspector[] operands = Arrays.copyOf(all, count);
    output = original().initialize(operands.clone());
    Arrays.setAll(operands, i -> inspect(i, all[i]));
    second = FunctionRegistry.cloneGenericUDF(original());
    second.initialize(operands);
    given = new DeferredObject[count];
    return output;
  }

  @Override
  public final @Nullable Object evaluate(DeferredObject[] all) throws HiveException {
    System.arraycopy(all, 0, given, 0, count);
    Object result = original().evaluate(given);
    @Nullable Object[] prepared = prepare(given);
    if (prepared == null) {
      return result;
    }
    Arrays.setAll(given, i -> new DeferredJavaObject(prepared[i]));
    Object right = finish(Objects.requireNonNull(second).evaluate(given));
    Corrections.count(
        repair, ObjectInspectorUtils.compare(result, output, right, output) == 0 ? 0 : 1);
    return right;
  }

  @Override
  public final String getDisplayString(String[] operands) {
    return original().getDisplayString(Arrays.copyOf(operands, count));
  }

  @Override
  public final void copyToNewInstance(Object copy) {
    ((RepairedFunction) copy).around(repair, FunctionRegistry.cloneGenericUDF(original()), count);
  }
}
