package io.propolis.hive.modes;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;

/** One call in an operator's expression, without the calls inside its operands. */
final class FunctionCall {
  final ExprNodeGenericFuncDesc call;
  final List<ExprNodeDesc> operands;

  /** The class that has the row-mode code. */
  final Class<?> implementation;

  FunctionCall(ExprNodeGenericFuncDesc call) {
    this.call = call;
    operands = call.getChildren() == null ? Collections.emptyList() : call.getChildren();
    GenericUDF function = call.getGenericUDF();
    implementation =
        function instanceof GenericUDFBridge
            ? ((GenericUDFBridge) function).getUdfClass()
            : function.getClass();
  }

  /** Returns {@code Plus} for Hive's {@code GenericUDFOPPlus}, and a user's class in full. */
  String name() {
    return implementation
        .getName()
        .replaceFirst(
            "^org\\.apache\\.hadoop\\.hive\\.ql\\.udf\\.(generic\\.Generic)?UDF(OP)?", "");
  }

  Family result() {
    return Family.of(call);
  }

  boolean takes(Family... families) {
    return operands.stream().allMatch(operand -> Family.of(operand).isIn(families));
  }

  boolean hasOperand(Family family) {
    return operands.stream().anyMatch(operand -> Family.of(operand) == family);
  }

  /** Returns the value of an operand that is a constant, and not NULL. */
  static Optional<Object> constant(ExprNodeDesc operand) {
    return operand instanceof ExprNodeConstantDesc
        ? Optional.ofNullable(((ExprNodeConstantDesc) operand).getValue())
        : Optional.empty();
  }

  /** Tells a call whose values depend on how many it has given: one with a seed, or with state. */
  boolean givesSequence() {
    GenericUDF function = call.getGenericUDF();
    return FunctionRegistry.isStateful(function) || (name().equals("Rand") && !operands.isEmpty());
  }

  /** The adaptor calls a function once for a whole batch whose operands are all the same. */
  boolean mayVaryForEqualOperands() {
    return !operands.isEmpty()
        && (name().equals("Reflect") || name().contains("."))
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
