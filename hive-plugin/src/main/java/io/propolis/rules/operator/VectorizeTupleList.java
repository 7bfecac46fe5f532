package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.function.TupleIn;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Keeps a vertex vectorized that has {@code (a, b) IN (('x', 1), ('y', 2))}.
 *
 * <p>Hive vectorizes such a list only for INT, BIGINT, DOUBLE and STRING. A CHAR, a DATE or a
 * DECIMAL puts the whole vertex in row mode, with its scan and joins. Hive makes these lists
 * itself, from an OR. The rule hides the list in a {@link TupleIn}, which runs Hive's own IN on the
 * same values, so NULLs and padding mean what they meant in row mode.
 */
final class VectorizeTupleList extends PhysicalRule<VectorizeTupleList.Lists> {
  VectorizeTupleList() {
    super(
        Registry.OPERATOR_FAMILY,
        "Keeps a vertex vectorized that has an IN list of tuples, whatever their types");
  }

  @Override
  public Optional<Lists> match(Vertex vertex) {
    return Optional.of(vertex)
        .filter(Vertex::mayBeVectorized)
        .map(Lists::new)
        .filter(lists -> !lists.calls.isEmpty());
  }

  @Override
  public Verdict correct(Lists lists) {
    return lists.vertex.admitsOwnOperators();
  }

  @Override
  public Verdict pays(Lists lists) {
    return Feed.hasManyRows(lists.vertex);
  }

  @Override
  public void apply(Lists lists, Vertex vertex) {
    vertex.shipOwnClasses();
    for (ExprNodeGenericFuncDesc call : lists.calls) {
      // Several operators may share one call.
      if (call.getGenericUDF() instanceof GenericUDFIn) {
        TupleIn.replace(call);
      }
    }
  }

  /** The lists of a vertex that Hive cannot vectorize. */
  static final class Lists {
    final Vertex vertex;
    final List<ExprNodeGenericFuncDesc> calls;

    Lists(Vertex vertex) {
      this.vertex = vertex;
      calls =
          vertex.calls().stream()
              .filter(call -> isListOfTuples(call) && !hasOnlyCommonTypes(call))
              .collect(Collectors.toList());
    }

    /** The adaptor would change the type of a constant field. */
    private static boolean isListOfTuples(ExprNodeGenericFuncDesc call) {
      if (!(call.getGenericUDF() instanceof GenericUDFIn)) {
        return false;
      }
      ExprNodeDesc tuple = call.getChildren().get(0);
      return tuple instanceof ExprNodeGenericFuncDesc
          && ((ExprNodeGenericFuncDesc) tuple).getGenericUDF() instanceof GenericUDFStruct
          && tuple.getChildren().stream().noneMatch(ExprNodeConstantDesc.class::isInstance)
          && call.getChildren().stream().allMatch(Lists::isFlat)
          && call.getChildren().stream()
              .skip(1)
              .allMatch(it -> it.getWritableObjectInspector() instanceof ConstantObjectInspector);
    }

    private static boolean isFlat(ExprNodeDesc tuple) {
      return tuple.getTypeInfo() instanceof StructTypeInfo
          && typesIn(tuple).stream().allMatch(PrimitiveTypeInfo.class::isInstance);
    }

    private static boolean hasOnlyCommonTypes(ExprNodeGenericFuncDesc call) {
      return call.getChildren().stream()
          .flatMap(tuple -> typesIn(tuple).stream())
          .allMatch(type -> type.getTypeName().matches("int|bigint|double|string"));
    }

    private static List<TypeInfo> typesIn(ExprNodeDesc tuple) {
      return ((StructTypeInfo) tuple.getTypeInfo()).getAllStructFieldTypeInfos();
    }
  }
}
