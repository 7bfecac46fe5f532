package io.propolis.exec.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;

/** A file of nested columns as any writer may lay them out, and a table's types for them. */
class RandomFile {
  /** A field of the file with {@code %s} for its name, and the type that Hive reads it as. */
  record Field(String stored, String type) {}

  static final List<Field> LEAVES =
      List.of(
          new Field("boolean %s;", "boolean"),
          new Field("int32 %s;", "int"),
          new Field("int32 %s;", "bigint"),
          new Field("int32 %s;", "double"),
          new Field("int32 %s (INT_8);", "tinyint"),
          new Field("int32 %s (INT_16);", "smallint"),
          new Field("int32 %s (UINT_32);", "int"),
          new Field("int32 %s (DATE);", "date"),
          new Field("int32 %s (DECIMAL(9,2));", "decimal(9,2)"),
          new Field("int64 %s;", "bigint"),
          new Field("int64 %s;", "int"),
          new Field("int64 %s (TIMESTAMP_MILLIS);", "timestamp"),
          new Field("int96 %s;", "timestamp"),
          new Field("float %s;", "float"),
          new Field("float %s;", "double"),
          new Field("double %s;", "double"),
          new Field("binary %s (UTF8);", "string"),
          new Field("binary %s (UTF8);", "string"),
          new Field("binary %s (UTF8);", "varchar(3)"),
          new Field("binary %s (UTF8);", "char(6)"),
          new Field("binary %s;", "string"),
          new Field("binary %s;", "binary"),
          new Field("fixed_len_byte_array(4) %s (DECIMAL(9,3));", "decimal(9,3)"),
          new Field("fixed_len_byte_array(4) %s (DECIMAL(9,3));", "decimal(3,1)"));

  final List<Field> columns = new ArrayList<>();
  private final Random random;
  private final int variety;
  private final boolean isEvolved;

  RandomFile(Random random, boolean isEvolved) {
    this.random = random;
    this.isEvolved = isEvolved;
    variety = random.nextBoolean() ? 5 : 50_000;
    for (int i = 0; i < 3; i++) {
      columns.add(optional(nested(0, true)));
    }
  }

  /** Takes columns that are not nested. */
  RandomFile(Random random, List<Field> fields) {
    this.random = random;
    isEvolved = false;
    variety = random.nextBoolean() ? 5 : 50_000;
    fields.forEach(field -> columns.add(optional(field)));
  }

  private Field optional(Field field) {
    return new Field(
        (random.nextInt(4) == 0 ? "required " : "optional ") + field.stored, field.type);
  }

  private Field leaf() {
    return LEAVES.get(random.nextInt(LEAVES.size()));
  }

  private Field any(int depth, boolean isByName) {
    return depth > 2 || random.nextBoolean() ? leaf() : nested(depth, isByName);
  }

  private static String named(Field field, String name) {
    return field.stored.formatted(name);
  }

  private Field nested(int depth, boolean isByName) {
    return switch (random.nextInt(3)) {
      case 0 -> struct(depth, isByName, 1);
      case 1 -> list(depth, isByName);
      default -> map(depth);
    };
  }

  /** Where Hive goes by name, the table may have other fields than the file, in another order. */
  private Field struct(int depth, boolean isByName, int least) {
    List<String> stored = new ArrayList<>();
    List<String> types = new ArrayList<>();
    boolean differs = isEvolved && isByName;
    for (int i = least + random.nextInt(3); i > 0; i--) {
      Field field = optional(any(depth + 1, isByName));
      String name = "f" + i;
      stored.add(named(field, random.nextInt(5) == 0 ? name.toUpperCase(Locale.ROOT) : name));
      if (!differs || types.isEmpty() || random.nextInt(4) > 0) {
        types.add(name + ":" + field.type);
      }
    }
    if (differs) {
      types.add("added:" + List.of("int", "array<int>", "struct<a:int>").get(random.nextInt(3)));
      Collections.shuffle(types, random);
    }
    return new Field(
        "group %s {" + String.join(" ", stored) + "}",
        types.stream().collect(Collectors.joining(",", "struct<", ">")));
  }

  private Field list(int depth, boolean isByName) {
    int layout = random.nextInt(8);
    Field element;
    String repeated;
    if (layout < 2) {
      element = layout == 0 ? leaf() : struct(2, false, 2);
      repeated = named(element, random.nextBoolean() ? "array" : "item");
    } else if (layout == 2) {
      element = leaf();
      repeated = "group wrapper { " + named(optional(element), "e") + "}";
    } else {
      element =
          optional(random.nextInt(3) == 0 ? struct(depth + 1, isByName, 1) : any(depth + 1, false));
      repeated = "group " + (layout < 5 ? "bag" : "list") + " { " + named(element, "element") + "}";
    }
    return new Field("group %s (LIST) { repeated " + repeated + "}", "array<" + element.type + ">");
  }

  private Field map(int depth) {
    Field key = LEAVES.get(random.nextBoolean() ? 1 : 16);
    Field value = optional(any(depth + 1, false));
    return new Field(
        "group %s (MAP) { repeated group key_value { required "
            + named(key, "key")
            + named(value, "value")
            + "}}",
        "map<" + key.type + "," + value.type + ">");
  }

  /** Writes many small pages and row groups, whose dictionaries may fill up. */
  void write(Path path, Configuration conf) throws IOException {
    StringBuilder text = new StringBuilder("message row {");
    for (int i = 0; i < columns.size(); i++) {
      text.append(named(columns.get(i), "c" + i));
    }
    MessageType schema = MessageTypeParser.parseMessageType(text + "}");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(path)
            .withConf(conf)
            .withType(schema)
            .withWriterVersion(WriterVersion.values()[random.nextInt(2)])
            .withCompressionCodec(
                random.nextBoolean()
                    ? CompressionCodecName.SNAPPY
                    : CompressionCodecName.UNCOMPRESSED)
            .withDictionaryEncoding(random.nextInt(4) > 0)
            .withDictionaryPageSize(2000)
            .withPageSize(pageSize())
            .withRowGroupSize(random.nextBoolean() ? 20_000L : 1L << 20)
            .withExtraMetaData(
                random.nextBoolean()
                    ? Map.of()
                    : Map.of("writer.time.zone", "Asia/Tokyo", "writer.date.proleptic", "true"))
            .build()) {
      for (int rows = rows(); rows > 0; rows--) {
        writer.write(fill(new SimpleGroup(schema)));
      }
    }
  }

  int pageSize() {
    return 500;
  }

  int rows() {
    return 1 + random.nextInt(1500);
  }

  private Group fill(Group group) {
    for (int i = 0; i < group.getType().getFieldCount(); i++) {
      Type field = group.getType().getType(i);
      int count =
          switch (field.getRepetition()) {
            case REQUIRED -> 1;
            case OPTIONAL -> random.nextInt(5) == 0 ? 0 : 1;
            case REPEATED -> random.nextInt(3000) == 0 ? 1200 : random.nextInt(4);
          };
      for (; count > 0; count--) {
        if (field.isPrimitive()) {
          add(group, i, field, (random.nextInt(variety) - 2) * 37);
        } else {
          fill(group.addGroup(i));
        }
      }
    }
    return group;
  }

  void add(Group group, int index, Type field, int number) {
    switch (field.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> group.add(index, number % 2 == 0);
      case INT32 -> group.add(index, number % 2 == 0 ? number % 128 : -number);
      case INT64 -> group.add(index, number * 100_003L);
      case INT96 ->
          group.add(index, new NanoTime(2_440_000 - number / 8, Math.abs(number) * 1001L));
      case FLOAT -> group.add(index, number / 7f);
      case DOUBLE -> group.add(index, number / 7d);
      case BINARY -> group.add(index, number == 0 ? "" : "v" + number);
      default ->
          group.add(
              index, Binary.fromConstantByteArray(ByteBuffer.allocate(4).putInt(number).array()));
    }
  }
}
