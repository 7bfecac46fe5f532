package io.propolis.exec.parquet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * A nested value of the table, and where a file keeps its parts. Only layouts that Hive's row
 * reader takes in the same way have one.
 */
final class Shape {
  final TypeInfo type;

  /** The definition level from which the value is not NULL. One more marks an entry. */
  final int defined;

  /** The repetition level that starts a further entry of an array or map. */
  final int repeated;

  /** A struct's fields, an array's element, or a map's key and value. */
  final List<Shape> parts = new ArrayList<>();

  /** Where the values are, if this is primitive and is read. */
  @Nullable ColumnDescriptor leaf;

  private Shape(TypeInfo type, int defined, int repeated) {
    this.type = type;
    this.defined = defined;
    this.repeated = repeated;
  }

  /** Returns one that the file lacks, or the plan does not read. It is NULL. */
  static Shape absent(TypeInfo type) {
    return new Shape(type, 0, 0);
  }

  boolean isRead() {
    return leaf != null || parts.stream().anyMatch(Shape::isRead);
  }

  /** Of fields whose names differ only in case, Hive takes the last. */
  static Optional<Type> fieldOf(GroupType group, String name) {
    return group.getFields().stream()
        .filter(field -> field.getName().equalsIgnoreCase(name))
        .reduce((earlier, later) -> later);
  }

  /**
   * Matches a column of a file with a type.
   *
   * @param isByName whether Hive finds the fields of a struct by name. It does in a struct, and in
   *     an array of structs. Elsewhere it goes by position.
   */
  static Optional<Shape> of(MessageType file, Type column, TypeInfo type, boolean isByName) {
    return new Place(file, column, new String[] {column.getName()}).asSingle(type, isByName);
  }

  /** Drops the fields of structs that none of some paths, such as {@code s.a}, leads to. */
  Shape pruned(String name, Set<String> paths) {
    String path = name.toLowerCase(Locale.ROOT);
    if (!(type instanceof StructTypeInfo)
        || paths.contains(path)
        || paths.stream().noneMatch(it -> it.startsWith(path + "."))) {
      return this;
    }
    for (int i = 0; i < parts.size(); i++) {
      String field =
          path
              + "."
              + ((StructTypeInfo) type).getAllStructFieldNames().get(i).toLowerCase(Locale.ROOT);
      boolean isWanted = paths.stream().anyMatch(it -> (it + ".").startsWith(field + "."));
      parts.set(i, isWanted ? parts.get(i).pruned(field, paths) : absent(parts.get(i).type));
    }
    return this;
  }

  /** A field of a file's schema. */
  private static final class Place {
    private final MessageType file;
    private final Type field;
    private final String[] path;

    Place(MessageType file, Type field, String[] path) {
      this.file = file;
      this.field = field;
      this.path = path;
    }

    private Place child(Type child) {
      String[] longer = Arrays.copyOf(path, path.length + 1);
      longer[path.length] = child.getName();
      return new Place(file, child, longer);
    }

    private Place child(int index) {
      return child(field.asGroupType().getType(index));
    }

    private int width() {
      return field.isPrimitive() ? 0 : field.asGroupType().getFieldCount();
    }

    Optional<Shape> asSingle(TypeInfo type, boolean isByName) {
      return field.isRepetition(Repetition.REPEATED) ? Optional.empty() : as(type, isByName);
    }

    private Optional<Shape> as(TypeInfo type, boolean isByName) {
      Shape shape =
          new Shape(type, file.getMaxDefinitionLevel(path), file.getMaxRepetitionLevel(path) + 1);
      boolean fits;
      if (field.isPrimitive()) {
        shape.leaf = file.getColumnDescription(path);
        fits = type instanceof PrimitiveTypeInfo;
      } else if (type instanceof StructTypeInfo) {
        fits = field.getLogicalTypeAnnotation() == null && addFields(shape, isByName);
      } else {
        fits =
            width() == 1
                && child(0).field.isRepetition(Repetition.REPEATED)
                && (type instanceof ListTypeInfo
                    ? addElement(shape, isByName)
                    : type instanceof MapTypeInfo && addEntry(shape));
      }
      return fits && shape.isRead() ? Optional.of(shape) : Optional.empty();
    }

    private static boolean add(Shape shape, Optional<Shape> part) {
      part.ifPresent(shape.parts::add);
      return part.isPresent();
    }

    private boolean addFields(Shape shape, boolean isByName) {
      GroupType group = field.asGroupType();
      List<String> names = ((StructTypeInfo) shape.type).getAllStructFieldNames();
      List<TypeInfo> types = ((StructTypeInfo) shape.type).getAllStructFieldTypeInfos();
      boolean fits =
          isByName
              || (names.size() == width()
                  && IntStream.range(0, width())
                      .allMatch(i -> group.getFieldName(i).equalsIgnoreCase(names.get(i))));
      for (int i = 0; fits && i < names.size(); i++) {
        TypeInfo type = types.get(i);
        Optional<Type> found = fieldOf(group, names.get(i));
        fits =
            add(
                shape,
                found.isPresent()
                    ? child(found.get()).asSingle(type, isByName)
                    : Optional.of(absent(type)));
      }
      return fits;
    }

    /** In the old layouts of two levels, the repeated field is itself the element. */
    private boolean addElement(Shape shape, boolean isByName) {
      TypeInfo element = ((ListTypeInfo) shape.type).getListElementTypeInfo();
      Place repeated = child(0);
      String name = repeated.field.getName();
      boolean isWrapper = name.equals("list") || name.equals("bag");
      if (!(field.getLogicalTypeAnnotation()
          instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation)) {
        return false;
      }
      if (isWrapper && repeated.width() == 1) {
        boolean isOfStructs = element instanceof StructTypeInfo;
        return add(shape, repeated.child(0).asSingle(element, isByName && isOfStructs));
      }
      return (repeated.field.isPrimitive() || (!isWrapper && repeated.width() > 1))
          && add(shape, repeated.as(element, false));
    }

    private boolean addEntry(Shape shape) {
      MapTypeInfo map = (MapTypeInfo) shape.type;
      LogicalTypeAnnotation annotation = field.getLogicalTypeAnnotation();
      Place entry = child(0);
      return (annotation instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
              || annotation instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation)
          && entry.width() == 2
          && add(shape, entry.child(0).asSingle(map.getMapKeyTypeInfo(), false))
          && add(shape, entry.child(1).asSingle(map.getMapValueTypeInfo(), false));
    }
  }
}
