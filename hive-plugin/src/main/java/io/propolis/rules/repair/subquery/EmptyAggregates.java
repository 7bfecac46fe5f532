package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.ExprNodeConverter;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.TypeConverter;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * What aggregate functions give for no rows: 0 for {@code regr_count}, an empty array for {@code
 * collect_set}, anything for a user's. Hive's own evaluator is asked.
 */
final class EmptyAggregates {
  private final Calls calls;
  private final RexBuilder rexBuilder;
  private final Aggregate aggregate;

  EmptyAggregates(Aggregate aggregate) {
    this.aggregate = aggregate;
    calls = new Calls(aggregate);
    rexBuilder = aggregate.getCluster().getRexBuilder();
  }

  /** Lists the values of all calls, or nothing if one is not known or cannot be written. */
  Optional<List<RexNode>> values() {
    List<RexNode> columns = Calls.columnsOf(aggregate);
    return values(columns.subList(aggregate.getGroupCount(), columns.size()));
  }

  /**
   * Lists the values of all calls.
   *
   * @param results one column of each call's type, which an empty array takes its type from
   */
  Optional<List<RexNode>> values(List<RexNode> results) {
    List<RexNode> values = new ArrayList<>();
    try {
      for (AggregateCall call : aggregate.getAggCallList()) {
        values.add(valueOf(call, results.get(values.size())));
      }
    } catch (HiveException | IOException | RuntimeException e) {
      // Such a subquery is left to Hive, which then reports what is wrong with the function.
      return Optional.empty();
    }
    return Optional.of(values);
  }

  private RexNode valueOf(AggregateCall call, RexNode result) throws HiveException, IOException {
    String name = AggregateCalls.nameOf(call);
    if (AggregateCalls.isGroupingId(call)) {
      return calls.bigint(AggregateCalls.idOfSet(ImmutableBitSet.of(), aggregate.getGroupSet()));
    }
    if (AggregateCalls.isStandard(call.getAggregation())) {
      return name.equals("count") ? calls.bigint(0) : calls.nullOf(result.getType());
    }
    List<ObjectInspector> parameters = parameters(call);
    try (GenericUDAFEvaluator evaluator =
        FunctionRegistry.getGenericUDAFEvaluator(name, parameters, call.isDistinct(), false)) {
      ObjectInspector type =
          evaluator.init(
              GenericUDAFEvaluator.Mode.COMPLETE, parameters.toArray(new ObjectInspector[0]));
      return constant(evaluator.terminate(evaluator.getNewAggregationBuffer()), type, result);
    }
  }

  /** Each key of WITHIN GROUP follows an argument, with its direction and the place of NULLs. */
  private List<ObjectInspector> parameters(AggregateCall call) {
    RelNode input = Plans.input(aggregate, 0);
    List<RexNode> columns =
        input instanceof Project ? Plans.expressions(input) : Calls.columnsOf(input);
    Iterator<RelFieldCollation> keys = call.getCollation().getFieldCollations().iterator();
    List<RexNode> parameters = new ArrayList<>();
    for (int argument : call.getArgList()) {
      parameters.add(columns.get(argument));
      if (keys.hasNext()) {
        Collections.addAll(
            parameters,
            columns.get(keys.next().getFieldIndex()),
            calls.literal(1),
            calls.literal(0));
      }
    }
    return parameters.stream().map(this::inspector).collect(Collectors.toList());
  }

  /** Functions insist that some arguments are constants, and read them. */
  private ObjectInspector inspector(RexNode value) {
    if (!Expressions.columns(value).isEmpty()
        || OuterValues.occurIn(value)
        || Subquery.holdsSubquery(value)) {
      return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
          TypeConverter.convert(value.getType()));
    }
    return value
        .accept(
            new ExprNodeConverter(
                "", aggregate.getRowType(), Collections.emptySet(), rexBuilder.getTypeFactory()))
        .getWritableObjectInspector();
  }

  /** Writes a value as an expression of the type of another. */
  private RexNode constant(@Nullable Object value, ObjectInspector type, RexNode like) {
    if (value == null) {
      return calls.nullOf(like.getType());
    }
    switch (type.getCategory()) {
      case PRIMITIVE:
        return calls.cast(
            primitive(((PrimitiveObjectInspector) type).getPrimitiveJavaObject(value)),
            like.getType());
      case LIST:
        return array(value, (ListObjectInspector) type, like);
      case STRUCT:
        return struct(value, (StructObjectInspector) type, like);
      default:
        throw new UnsupportedOperationException("no constant of type " + type.getTypeName());
    }
  }

  private RexNode primitive(Object value) {
    if (value instanceof byte[]) {
      return calls.call(
          "unbase64", calls.string(Base64.getEncoder().encodeToString((byte[]) value)));
    }
    return value instanceof Boolean ? calls.bool((Boolean) value) : calls.string(value.toString());
  }

  /** An empty array that is a constant would become an array of strings. */
  private RexNode array(Object value, ListObjectInspector type, RexNode like) {
    RexNode first = calls.call("index", like, calls.literal(0));
    List<RexNode> elements = new ArrayList<>();
    for (Object element : type.getList(value)) {
      elements.add(constant(element, type.getListElementObjectInspector(), first));
    }
    return elements.isEmpty()
        ? calls.call("array_slice", calls.call("array", first), calls.literal(0), calls.literal(0))
        : calls.call("array", elements);
  }

  private RexNode struct(Object value, StructObjectInspector type, RexNode like) {
    List<RexNode> arguments = new ArrayList<>();
    for (StructField field : type.getAllStructFieldRefs()) {
      RexNode part = rexBuilder.makeFieldAccess(like, arguments.size() / 2);
      arguments.add(calls.string(field.getFieldName()));
      arguments.add(
          constant(type.getStructFieldData(value, field), field.getFieldObjectInspector(), part));
    }
    return calls.call("named_struct", arguments);
  }
}
