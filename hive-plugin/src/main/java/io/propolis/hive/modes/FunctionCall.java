package io.propolis.hive.modes;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;

/** One call in an operator's expression, without the calls inside its operands. */
public final class FunctionCall {
  private static final Pattern PREFIX =
      Pattern.compile("^org\\.apache\\.hadoop\\.hive\\.ql\\.udf\\.(generic\\.Generic)?UDF(OP)?");

  public final ExprNodeGenericFuncDesc call;
  public final List<ExprNodeDesc> operands;

  /** The class that has the row-mode code. */
  public final Class<?> implementation;

  private final String name;

  public FunctionCall(ExprNodeGenericFuncDesc call) {
    this.call = call;
    operands = call.getChildren() == null ? Collections.emptyList() : call.getChildren();
    GenericUDF function = call.getGenericUDF();
    implementation =
        function instanceof GenericUDFBridge
            ? ((GenericUDFBridge) function).getUdfClass()
            : function.getClass();
    name = PREFIX.matcher(implementation.getName()).replaceFirst("");
  }

  /** Returns {@code Plus} for Hive's {@code GenericUDFOPPlus}, and a user's class in full. */
  public String name() {
    return name;
  }

  public Family result() {
    return Family.of(call);
  }

  public boolean takes(Family... families) {
    return operands.stream().allMatch(operand -> Family.of(operand).isIn(families));
  }

  public boolean hasOperand(Family family) {
    return operands.stream().anyMatch(operand -> Family.of(operand) == family);
  }

  /** Returns the value of an operand that is a constant, and not NULL. */
  public static Optional<Object> constant(ExprNodeDesc operand) {
    return operand instanceof ExprNodeConstantDesc
        ? Optional.ofNullable(((ExprNodeConstantDesc) operand).getValue())
        : Optional.empty();
  }

  /** Returns an operand as text, if it is a constant and not NULL. */
  public Optional<String> constantText(int position) {
    return constant(operands.get(position)).map(Object::toString);
  }

  public boolean isBuiltIn() {
    return !name().contains(".");
  }

  public boolean isComparison() {
    return Functions.isComparison(this);
  }

  /** Returns the operands of a comparison, without the flag that negates a BETWEEN. */
  public List<ExprNodeDesc> compared() {
    return operands.subList(name().equals("Between") ? 1 : 0, operands.size());
  }

  /** Returns whether {@code VectorUDFAdaptor} gives the row-mode function the same operands. */
  public boolean isAdaptable() {
    return Functions.isAdaptable(this);
  }

  /** The adaptor takes a CHAR constant for a CHAR(255), and a decimal one for a DECIMAL(38,18). */
  public boolean hasConstantThatAdaptorChanges() {
    for (ExprNodeDesc operand : operands) {
      Object value = constant(operand).orElse(null);
      if (value instanceof HiveDecimal
          ? !value.equals(HiveDecimal.enforcePrecisionScale((HiveDecimal) value, 38, 18))
          : value != null && Family.of(operand) == Family.CHAR && !ignoresPadding()) {
        return true;
      }
    }
    return false;
  }

  private boolean ignoresPadding() {
    return isComparison() || name().matches("If|When|Coalesce");
  }

  /** Tells a call whose values depend on how many it has given: one with a seed, or with state. */
  boolean givesSequence() {
    GenericUDF function = call.getGenericUDF();
    return FunctionRegistry.isStateful(function) || (name().equals("Rand") && !operands.isEmpty());
  }

  /** The adaptor calls a function once for a whole batch whose operands are all the same. */
  public boolean mayVaryForEqualOperands() {
    return !operands.isEmpty()
        && (name().equals("Reflect") || !isBuiltIn())
        && !FunctionRegistry.isDeterministic(call.getGenericUDF());
  }

  /** Returns the function and its types, for a message. */
  String signature() {
    String function = call.getFuncText() == null ? name() : call.getFuncText();
    return operands.stream()
        .map(ExprNodeDesc::getTypeString)
        .distinct()
        .collect(Collectors.joining(", ", function + "(", ")"));
  }

  /** Returns what is the same for this call in any plan: columns have other names in each. */
  String identity() {
    return operands.stream()
        // The vectorizer folds a NOT into the first operand of BETWEEN.
        .skip(name().equals("Between") ? 1 : 0)
        .map(it -> it.getTypeString() + constant(it).map(value -> " " + value).orElse(""))
        .collect(Collectors.joining(", ", name() + "(", ") " + call.getTypeString()));
  }
}
