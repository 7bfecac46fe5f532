package io.propolis.rules.operator;

import io.propolis.exec.nested.LateralViewDesc.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFArray;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMap;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFNamedStruct;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFInline;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFJSONTuple;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFParseUrlTuple;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFPosExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFStack;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * A call of one of Hive's table functions, as our operator computes it. An array or map that is
 * written out in the call is never built: its parts become the cells of a {@code stack}.
 */
final class TableFunction {
  final Kind kind;
  final List<ExprNodeDesc> arguments;
  final List<String> names = new ArrayList<>();

  private TableFunction(Kind kind, List<ExprNodeDesc> arguments) {
    this.kind = kind;
    this.arguments = arguments;
  }

  /** Takes the types of the function's columns. A subclass of Hive's function may do anything. */
  static Optional<TableFunction> of(
      GenericUDTF function, List<ExprNodeDesc> operands, List<TypeInfo> types) {
    Class<?> type = function.getClass();
    ExprNodeDesc first = operands.get(0);
    if (type == GenericUDTFJSONTuple.class) {
      return ofParts(Kind.JSON_MEMBERS, operands);
    } else if (type == GenericUDTFParseUrlTuple.class) {
      return ofParts(Kind.URL_PARTS, operands);
    } else if (type == GenericUDTFStack.class) {
      return ofStack(operands, types);
    } else if (type == GenericUDTFPosExplode.class) {
      return Optional.of(ofCollection(Kind.NUMBERED_ELEMENTS, first, types));
    } else if (type == GenericUDTFInline.class) {
      return Optional.of(ofCollection(Kind.FIELDS, first, types));
    } else if (type == GenericUDTFExplode.class) {
      boolean isMap = first.getTypeInfo() instanceof MapTypeInfo;
      return Optional.of(ofCollection(isMap ? Kind.ENTRIES : Kind.ELEMENTS, first, types));
    }
    return Optional.empty();
  }

  /** Hive reads the names from the first row of each task, so they must be constants. */
  private static Optional<TableFunction> ofParts(Kind kind, List<ExprNodeDesc> operands) {
    TableFunction function = new TableFunction(kind, operands.subList(0, 1));
    for (ExprNodeDesc name : operands.subList(1, operands.size())) {
      valueOf(name).ifPresent(value -> function.names.add(value.toString()));
    }
    return Optional.of(function).filter(it -> it.names.size() == operands.size() - 1);
  }

  private static Optional<TableFunction> ofStack(
      List<ExprNodeDesc> operands, List<TypeInfo> types) {
    List<ExprNodeDesc> cells = new ArrayList<>(operands.subList(1, operands.size()));
    return valueOf(operands.get(0))
        .flatMap(
            lines -> {
              int missing = ((Number) lines).intValue() * types.size() - cells.size();
              ExprNodeDesc none = new ExprNodeConstantDesc(TypeInfoFactory.voidTypeInfo, null);
              cells.addAll(Collections.nCopies(missing, none));
              return ofCells(cells, types);
            });
  }

  private static TableFunction ofCollection(
      Kind kind, ExprNodeDesc collection, List<TypeInfo> types) {
    return cellsOf(kind, collection)
        .flatMap(cells -> ofCells(cells, types))
        .orElse(new TableFunction(kind, Collections.singletonList(collection)));
  }

  private static Optional<TableFunction> ofCells(List<ExprNodeDesc> cells, List<TypeInfo> types) {
    for (int i = 0; i < cells.size(); i++) {
      TypeInfo type = types.get(i % types.size());
      if (!hasNoCollection(type)
          || !(isNull(cells.get(i)) || cells.get(i).getTypeInfo().equals(type))) {
        return Optional.empty();
      }
    }
    return cells.isEmpty() ? Optional.empty() : Optional.of(new TableFunction(Kind.CELLS, cells));
  }

  private static boolean hasNoCollection(TypeInfo type) {
    return type instanceof StructTypeInfo
        ? ((StructTypeInfo) type)
            .getAllStructFieldTypeInfos().stream().allMatch(TableFunction::hasNoCollection)
        : type instanceof PrimitiveTypeInfo;
  }

  private static Optional<List<ExprNodeDesc>> cellsOf(Kind kind, ExprNodeDesc collection) {
    if (kind == Kind.ENTRIES) {
      return operandsOf(collection, GenericUDFMap.class).filter(TableFunction::hasDistinctKeys);
    }
    List<ExprNodeDesc> cells = new ArrayList<>();
    for (ExprNodeDesc element :
        operandsOf(collection, GenericUDFArray.class).orElse(Collections.emptyList())) {
      Optional<List<ExprNodeDesc>> line =
          kind == Kind.FIELDS
              ? fieldsOf(element)
              : Optional.of(
                  kind == Kind.ELEMENTS
                      ? Collections.singletonList(element)
                      : Arrays.asList(new ExprNodeConstantDesc(cells.size() / 2), element));
      if (!line.isPresent()) {
        return Optional.empty();
      }
      cells.addAll(line.get());
    }
    return Optional.of(cells);
  }

  private static boolean hasDistinctKeys(List<ExprNodeDesc> pairs) {
    List<Object> keys =
        everySecond(pairs, 0).stream()
            .map(key -> valueOf(key).orElse(Void.TYPE))
            .filter(key -> key instanceof String || key instanceof Integer || key instanceof Long)
            .distinct()
            .collect(Collectors.toList());
    return keys.size() * 2 == pairs.size();
  }

  private static Optional<List<ExprNodeDesc>> fieldsOf(ExprNodeDesc struct) {
    Object value = valueOf(struct).orElse(null);
    if (value instanceof List) {
      List<ExprNodeDesc> fields = new ArrayList<>();
      for (TypeInfo type : ((StructTypeInfo) struct.getTypeInfo()).getAllStructFieldTypeInfos()) {
        fields.add(new ExprNodeConstantDesc(type, ((List<?>) value).get(fields.size())));
      }
      return Optional.of(fields);
    }
    Optional<List<ExprNodeDesc>> named = operandsOf(struct, GenericUDFNamedStruct.class);
    return named.isPresent()
        ? named.map(pairs -> everySecond(pairs, 1))
        : operandsOf(struct, GenericUDFStruct.class);
  }

  private static List<ExprNodeDesc> everySecond(List<ExprNodeDesc> pairs, int first) {
    List<ExprNodeDesc> halves = new ArrayList<>();
    for (int i = first; i < pairs.size(); i += 2) {
      halves.add(pairs.get(i));
    }
    return halves;
  }

  private static Optional<List<ExprNodeDesc>> operandsOf(ExprNodeDesc call, Class<?> function) {
    return call instanceof ExprNodeGenericFuncDesc
            && ((ExprNodeGenericFuncDesc) call).getGenericUDF().getClass() == function
        ? Optional.ofNullable(call.getChildren())
        : Optional.empty();
  }

  private static Optional<Object> valueOf(ExprNodeDesc constant) {
    return constant instanceof ExprNodeConstantDesc
        ? Optional.ofNullable(((ExprNodeConstantDesc) constant).getValue())
        : Optional.empty();
  }

  /** Returns whether an argument is a cell that needs no column. */
  boolean isEmptyCell(ExprNodeDesc argument) {
    return kind == Kind.CELLS && isNull(argument);
  }

  private static boolean isNull(ExprNodeDesc cell) {
    return cell instanceof ExprNodeConstantDesc && !valueOf(cell).isPresent();
  }
}
