package io.propolis.rules.repair.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicListDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIf;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** What the rows of a scan hold in place of a NULL partition value, and how to read it as NULL. */
final class NullPartitionNames {
  /** A pattern this long that fits the name, such as {@code %HIVE%}, is meant to find it. */
  private static final int SHORTEST_MENTION = 4;

  private final Collection<Partition> partitions;
  private final String name;
  private final Map<String, Optional<Object>> standIns = new HashMap<>();

  NullPartitionNames(Collection<Partition> partitions, String name) {
    this.partitions = partitions;
    this.name = name;
  }

  /**
   * Returns a condition in which each such column is {@code if(p = name, NULL, p)}. A test that
   * spells out the name keeps its meaning, and a join's list of keys stays fit for pruning.
   */
  ExprNodeDesc readAsNull(ExprNodeDesc condition) throws SemanticException {
    boolean isConnective =
        FunctionRegistry.isOpAnd(condition)
            || FunctionRegistry.isOpOr(condition)
            || FunctionRegistry.isOpNot(condition);
    if (!isConnective
        && contains(condition, it -> it instanceof ExprNodeDynamicListDesc || mentionsName(it))) {
      return condition;
    }
    if (condition instanceof ExprNodeColumnDesc) {
      return readColumn((ExprNodeColumnDesc) condition);
    }
    if (!(condition instanceof ExprNodeGenericFuncDesc)) {
      return condition;
    }
    List<ExprNodeDesc> operands = new ArrayList<>();
    for (ExprNodeDesc operand : condition.getChildren()) {
      operands.add(readAsNull(operand));
    }
    if (operands.equals(condition.getChildren())) {
      return condition;
    }
    ExprNodeGenericFuncDesc copy = (ExprNodeGenericFuncDesc) condition.clone();
    copy.setChildren(operands);
    return copy;
  }

  private static boolean contains(ExprNodeDesc expression, Predicate<ExprNodeDesc> test) {
    List<ExprNodeDesc> operands = expression.getChildren();
    return test.test(expression)
        || (operands != null && operands.stream().anyMatch(it -> contains(it, test)));
  }

  private boolean mentionsName(ExprNodeDesc part) {
    if (!(part instanceof ExprNodeConstantDesc)) {
      return false;
    }
    String text = String.valueOf(((ExprNodeConstantDesc) part).getValue());
    String piece = text.replaceAll("[%\\\\]", "");
    return text.contains(name)
        || (text.contains("%") && piece.length() >= SHORTEST_MENTION && name.contains(piece));
  }

  private ExprNodeDesc readColumn(ExprNodeColumnDesc column) throws SemanticException {
    Optional<Object> standIn =
        column.getIsPartitionColOrVirtualCol()
            ? standIns.computeIfAbsent(column.getColumn(), unused -> standInOf(column))
            : Optional.empty();
    if (!standIn.isPresent()) {
      return column;
    }
    ExprNodeDesc value = new ExprNodeConstantDesc(column.getTypeInfo(), standIn.get());
    return call(
        new GenericUDFIf(),
        call(new GenericUDFOPEqual(), column.clone(), value),
        new ExprNodeConstantDesc(column.getTypeInfo(), null),
        column.clone());
  }

  /**
   * Returns the name as a value of the column's type, if that is not NULL and no other partition
   * that is read has it. A VARCHAR cuts the name short, and a BOOLEAN makes it true.
   */
  private Optional<Object> standInOf(ExprNodeColumnDesc column) {
    Set<String> values =
        partitions.stream()
            .map(partition -> partition.getSpec().get(column.getColumn()))
            .collect(Collectors.toCollection(HashSet::new));
    if (!values.remove(name)) {
      return Optional.empty();
    }
    Converter parser =
        ObjectInspectorConverters.getConverter(
            PrimitiveObjectInspectorFactory.javaStringObjectInspector,
            TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(column.getTypeInfo()));
    Set<String> others =
        values.stream().map(it -> Objects.toString(parser.convert(it))).collect(Collectors.toSet());
    return Optional.ofNullable(parser.convert(name)).filter(it -> !others.contains(it.toString()));
  }

  private static ExprNodeDesc call(GenericUDF function, ExprNodeDesc... operands)
      throws SemanticException {
    return ExprNodeGenericFuncDesc.newInstance(function, new ArrayList<>(Arrays.asList(operands)));
  }
}
