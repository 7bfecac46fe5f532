package io.propolis.exec.parquet;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.parquet.read.DataWritableReadSupport;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Finds a table's columns in one file, and chooses how to read each. */
public final class FileColumns {
  private final MessageType schema;
  private final Conversions conversions;
  private final boolean isByIndex;

  /** The columns and the fields of structs that the plan reads, such as {@code s.a}. */
  private final Set<String> paths;

  public FileColumns(Conversions conversions, Configuration conf, Set<String> paths) {
    this.conversions = conversions;
    schema = conversions.file.getSchema();
    isByIndex = conf.getBoolean(DataWritableReadSupport.PARQUET_COLUMN_INDEX_ACCESS, false);
    this.paths =
        paths.stream().map(path -> path.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
  }

  /** Takes the position of a column in the table. */
  public Column find(int index, String name, TypeInfo type) {
    Optional<Type> found =
        isByIndex
            ? schema.getFields().stream().skip(index).findFirst()
            : Shape.fieldOf(schema, name);
    if (!found.isPresent()) {
      return new NestedColumn(Shape.absent(type), conversions);
    }
    Type field = found.get();
    if (type instanceof PrimitiveTypeInfo
        && field.isPrimitive()
        && !field.isRepetition(Type.Repetition.REPEATED)) {
      ColumnDescriptor column = schema.getColumnDescription(new String[] {field.getName()});
      Optional<FlatColumn.Decoder> numbers =
          NumberDecoder.of(column.getPrimitiveType(), type, conversions.isProleptic);
      return (numbers.isPresent() ? numbers : TextDecoder.of(column.getPrimitiveType(), type))
          .<Column>map(decoder -> new FlatColumn(column, decoder, conversions))
          .orElseGet(() -> new HiveColumn(column, type, conversions));
    }
    return Shape.of(schema, field, type, !isByIndex)
        .map(shape -> shape.pruned(name, paths))
        .<Column>map(shape -> new NestedColumn(shape, conversions))
        .orElseGet(() -> new RowByRowColumn(field, type, conversions, isByIndex));
  }
}
