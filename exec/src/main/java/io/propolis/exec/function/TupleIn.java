package io.propolis.exec.function;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/**
 * {@code (a, b) IN (…)} as a function of {@code a} and {@code b}, which Hive's vectorizer accepts
 * whatever their types. It has Hive's own IN compute the result, as in row mode. The list is its
 * last operand, serialized, so that Hive tells two lists apart when it compares or copies calls.
 */
public final class TupleIn extends GenericUDF {
  private static final String FIELD = "field";

  private transient @Nullable ExprNodeEvaluator<?> list;
  private transient Object[] fields = {};

  /** Turns a call of IN, whose first operand is a call of {@code struct}, into one of this. */
  public static void replace(ExprNodeGenericFuncDesc call) {
    List<ExprNodeDesc> operands = new ArrayList<>(call.getChildren());
    ExprNodeDesc tuple = operands.get(0);
    // A copy has plain lists, which Kryo can read back.
    operands.replaceAll(ExprNodeDesc::clone);
    List<ExprNodeDesc> columns = new ArrayList<>();
    for (ExprNodeDesc field : tuple.getChildren()) {
      columns.add(new ExprNodeColumnDesc(field.getTypeInfo(), FIELD + columns.size(), "", false));
    }
    operands.set(
        0, new ExprNodeGenericFuncDesc(tuple.getTypeInfo(), new GenericUDFStruct(), columns));
    String list =
        SerializationUtilities.serializeExpression(
            new ExprNodeGenericFuncDesc(call.getTypeInfo(), new GenericUDFIn(), operands));
    List<ExprNodeDesc> children = new ArrayList<>(tuple.getChildren());
    children.add(new ExprNodeConstantDesc(list));
    call.setGenericUDF(new TupleIn());
    call.setChildren(children);
  }

  /** Takes the last operand, and returns the constant tuples. */
  static List<ExprNodeDesc> tuplesIn(String list) {
    List<ExprNodeDesc> operands = SerializationUtilities.deserializeExpression(list).getChildren();
    return operands.subList(1, operands.size());
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    fields = new Object[arguments.length - 1];
    List<String> names = new ArrayList<>();
    Arrays.stream(fields).forEach(field -> names.add(FIELD + names.size()));
    Object source = ((ConstantObjectInspector) arguments[fields.length]).getWritableConstantValue();
    try {
      list =
          ExprNodeEvaluatorFactory.get(
              SerializationUtilities.deserializeExpression(source.toString()));
      return list.initialize(
          ObjectInspectorFactory.getStandardStructObjectInspector(
              names, new ArrayList<>(Arrays.asList(arguments).subList(0, fields.length))));
    } catch (HiveException e) {
      throw new UDFArgumentException(e);
    }
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    for (int i = 0; i < fields.length; i++) {
      fields[i] = arguments[i].get();
    }
    return Objects.requireNonNull(list).evaluate(fields);
  }

  /** Shows the call as it was. */
  @Override
  public String getDisplayString(String[] children) {
    int last = children.length - 1;
    List<String> operands = new ArrayList<>();
    operands.add(new GenericUDFStruct().getDisplayString(Arrays.copyOf(children, last)));
    tuplesIn(children[last].replace("'", "")).forEach(tuple -> operands.add(tuple.getExprString()));
    return new GenericUDFIn().getDisplayString(operands.toArray(new String[0]));
  }
}
