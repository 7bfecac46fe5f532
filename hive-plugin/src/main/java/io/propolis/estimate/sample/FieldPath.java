package io.propolis.estimate.sample;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** What is sampled: a column, or a field of one that structs and the keys of maps lead to. */
final class FieldPath {
  final String column;

  /** The name of each field, or the key of each entry as text. */
  final List<String> steps;

  /** Names it for EXPLAIN, without a key, which may be a value of the user's. */
  final String label;

  private FieldPath(String column, List<String> steps, String label) {
    this.column = column;
    this.steps = steps;
    this.label = label;
  }

  static FieldPath of(String column) {
    return new FieldPath(column, Collections.emptyList(), column);
  }

  /** Takes a column or a field of a scan's row. */
  static FieldPath of(RexNode value, RelDataType row) throws Unavailable {
    if (value instanceof RexInputRef) {
      return of(row.getFieldNames().get(((RexInputRef) value).getIndex()));
    }
    List<RexNode> operands = Plans.operands(value);
    FieldPath outer = of(operands.get(0), row);
    if (value instanceof RexFieldAccess) {
      String name = ((RexFieldAccess) value).getField().getName();
      return outer.then(name, "." + name);
    }
    RexLiteral key = (RexLiteral) operands.get(1);
    if (key.isNull()
        || !(SqlTypeUtil.isCharacter(key.getType()) || SqlTypeUtil.isIntType(key.getType()))) {
      throw new Unavailable("it is no plain column");
    }
    return outer.then(String.valueOf(key.getValue2()), "[key]");
  }

  private FieldPath then(String step, String shown) {
    List<String> longer = new ArrayList<>(steps);
    longer.add(step);
    return new FieldPath(column, longer, label + shown);
  }

  /** Takes the type of the column. */
  TypeInfo typeIn(TypeInfo whole) {
    TypeInfo type = whole;
    for (String step : steps) {
      type =
          type instanceof MapTypeInfo
              ? ((MapTypeInfo) type).getMapValueTypeInfo()
              : ((StructTypeInfo) type).getStructFieldTypeInfo(step);
    }
    return type;
  }

  /** Returns the column's type without the fields of structs that lie off this path. */
  TypeInfo pruned(TypeInfo whole) {
    return pruned(whole, 0);
  }

  private TypeInfo pruned(TypeInfo type, int depth) {
    if (depth == steps.size()) {
      return type;
    }
    if (type instanceof MapTypeInfo) {
      MapTypeInfo map = (MapTypeInfo) type;
      return TypeInfoFactory.getMapTypeInfo(
          map.getMapKeyTypeInfo(), pruned(map.getMapValueTypeInfo(), depth + 1));
    }
    TypeInfo field = ((StructTypeInfo) type).getStructFieldTypeInfo(steps.get(depth));
    return TypeInfoFactory.getStructTypeInfo(
        Collections.singletonList(steps.get(depth)),
        Collections.singletonList(pruned(field, depth + 1)));
  }

  /** Lists the column and the steps. */
  List<String> parts() {
    List<String> parts = new ArrayList<>(steps);
    parts.add(0, column);
    return parts;
  }

  /** Returns what takes the cells of the column, and passes this part of each on. */
  Format.Cells into(Format.Cells parts) {
    return steps.isEmpty() ? parts : (cell, type) -> pass(cell, type, 0, parts);
  }

  /** A partition may have a struct without the field, or another type. */
  private void pass(@Nullable Object cell, ObjectInspector type, int depth, Format.Cells parts)
      throws Unavailable {
    if (depth == steps.size()) {
      parts.add(cell, type);
      return;
    }
    String step = steps.get(depth);
    if (cell != null && type instanceof StructObjectInspector) {
      StructObjectInspector struct = (StructObjectInspector) type;
      for (StructField field : struct.getAllStructFieldRefs()) {
        if (field.getFieldName().equalsIgnoreCase(step)) {
          Object part = struct.getStructFieldData(cell, field);
          pass(part, field.getFieldObjectInspector(), depth + 1, parts);
          return;
        }
      }
    } else if (cell != null && type instanceof MapObjectInspector) {
      MapObjectInspector map = (MapObjectInspector) type;
      pass(valueOf(cell, map, step), map.getMapValueObjectInspector(), depth + 1, parts);
      return;
    }
    parts.add(null, PrimitiveObjectInspectorFactory.javaStringObjectInspector);
  }

  private static @Nullable Object valueOf(Object cell, MapObjectInspector type, String key) {
    PrimitiveObjectInspector keys = (PrimitiveObjectInspector) type.getMapKeyObjectInspector();
    Map<?, ?> entries = type.getMap(cell);
    for (Map.Entry<?, ?> entry : (entries == null ? Collections.emptyMap() : entries).entrySet()) {
      if (entry.getKey() != null
          && key.equals(String.valueOf(keys.getPrimitiveJavaObject(entry.getKey())))) {
        return entry.getValue();
      }
    }
    return null;
  }
}
