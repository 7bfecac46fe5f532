package io.propolis.exec.nested;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.column.RowBatch;
import io.propolis.exec.nested.LateralViewDesc.Kind;
import io.propolis.exec.testing.Batches;
import io.propolis.exec.testing.RandomValues;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFInline;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFJSONTuple;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFPosExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFStack;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares our lateral view with Hive's table functions, row for row and in order. */
class LateralViewPropertiesTest {
  private static final List<String> FLAT =
      Stream.concat(RandomValues.NUMBERS.stream(), RandomValues.OTHERS.stream()).toList();
  private static final List<String> ANY =
      Stream.of(FLAT, RandomValues.NESTED, RandomValues.NESTED, List.of("map<string,int>"))
          .flatMap(List::stream)
          .toList();

  private final LateralViewDesc desc = new LateralViewDesc();

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 60));
  }

  private static String pick(List<String> types, Random random) {
    return types.get(random.nextInt(types.size()));
  }

  private static List<TypeInfo> types(String... names) {
    return TypeInfoUtils.getTypeInfosFromTypeString(String.join(",", names));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesHivesRowsForCollections(int seed) throws HiveException {
    Random random = new Random(seed * 7919L);
    desc.kind = Kind.values()[seed % 4];
    String collection =
        switch (desc.kind) {
          case FIELDS -> "array<struct<a:%2$s,b:%3$s>>";
          case ENTRIES -> "map<%s,%s>";
          default -> "array<%2$s>";
        };
    GenericUDTF function =
        switch (desc.kind) {
          case FIELDS -> new GenericUDTFInline();
          case NUMBERED_ELEMENTS -> new GenericUDTFPosExplode();
          default -> new GenericUDTFExplode();
        };
    List<TypeInfo> types =
        types(
            pick(ANY, random),
            collection.formatted(pick(FLAT, random), pick(ANY, random), pick(ANY, random)));
    desc.isOuter = random.nextBoolean();
    desc.carried = random.nextInt(5) == 0 ? new int[0] : new int[] {0};
    desc.arguments = new int[] {1};
    List<Object[]> rows = RandomValues.of(random).rows(types, 600);
    compare(function, List.of(RowBatch.inspectorOf(types.get(1))), types, rows, random);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesHivesRowsForStack(int seed) throws HiveException {
    Random random = new Random(seed * 7919L);
    String left = pick(FLAT, random);
    String right = random.nextBoolean() ? pick(FLAT, random) : "struct<a:int,b:string>";
    List<TypeInfo> types = types(left, right, left, right);
    int lines = 2 + random.nextInt(seed % 30 == 0 ? 1500 : 5);
    desc.kind = Kind.CELLS;
    desc.carried = new int[] {random.nextInt(4)};
    desc.arguments =
        IntStream.range(0, lines * 2).map(i -> i % 2 + 2 * random.nextInt(2)).toArray();
    desc.arguments[lines * 2 - 1] = LateralViewDesc.NULL;
    List<ObjectInspector> operands = new ArrayList<>();
    operands.add(constant(TypeInfoFactory.intTypeInfo, new IntWritable(lines)));
    for (int i = 0; i < lines * 2 - 1; i++) {
      operands.add(RowBatch.inspectorOf(types.get(i % 2)));
    }
    List<Object[]> rows = RandomValues.of(random).rows(types, lines > 10 ? 5 : 600);
    compare(new GenericUDTFStack(), operands, types, rows, random);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesHivesRowsForJson(int seed) throws HiveException {
    Random random = new Random(seed * 7919L);
    RandomJson documents = new RandomJson(random);
    desc.kind = Kind.JSON_MEMBERS;
    desc.arguments = new int[] {0};
    List<ObjectInspector> operands = new ArrayList<>();
    operands.add(RowBatch.inspectorOf(TypeInfoFactory.stringTypeInfo));
    for (int i = random.nextInt(5); i >= 0; i--) {
      String name = pick(RandomJson.NAMES, random);
      desc.names.add(name);
      operands.add(constant(TypeInfoFactory.stringTypeInfo, new Text(name)));
    }
    List<Object[]> rows = Stream.generate(documents::next).limit(1000).map(this::row).toList();
    compare(new GenericUDTFJSONTuple(), operands, types("string"), rows, random);
  }

  private Object[] row(byte[] text) {
    return new Object[] {text == null ? null : new Text(text)};
  }

  @Test
  void takesCommonJsonVerbatim() {
    byte[] document =
        "{\"a\": \"é€\", \"b\": {\"x\":[1,2.5,null],\"y\":{\"x\":true}}, \"z\": \"\\n\"}\n"
            .getBytes(StandardCharsets.UTF_8);
    JsonMembers members = new JsonMembers(List.of("a", "b", "z"));
    assertThat(members.scan(document, 0, document.length)).isTrue();
    assertThat(members.isVerbatim).containsExactly(true, true, false);
  }

  @Test
  void givesARepeatedKeyItsFirstPlaceAndItsLastValue() throws HiveException {
    VectorizedRowBatch batch = new RowBatch(types("map<string,int>")).batch;
    MapColumnVector map = (MapColumnVector) batch.cols[0];
    for (int i = 0; i < 4; i++) {
      // The hashes of the first two are equal.
      byte[] key = List.of("aA", "BB", "aA", "").get(i).getBytes(StandardCharsets.UTF_8);
      ((BytesColumnVector) map.keys).setVal(i, key);
      ((LongColumnVector) map.values).vector[i] = i;
    }
    map.lengths[0] = 4;
    batch.size = 1;
    desc.kind = Kind.ENTRIES;
    desc.arguments = new int[] {0};
    desc.outputTypes.addAll(types("string", "int"));
    List<String> shown = new ArrayList<>();
    viewInto(shown).add(batch);
    assertThat(shown).containsExactly("[\"aA\", 2]", "[\"BB\", 1]", "[\"\", 3]");
  }

  @Test
  void cutsAHugeArrayIntoBatchesUntilNoMoreAreWanted() throws HiveException {
    VectorizedRowBatch batch = new RowBatch(types("array<int>")).batch;
    ListColumnVector list = (ListColumnVector) batch.cols[0];
    list.child.isRepeating = true;
    list.lengths[0] = Integer.MAX_VALUE;
    batch.size = 1;
    desc.carried = new int[] {0};
    desc.arguments = new int[] {0};
    desc.outputTypes.addAll(types("array<int>", "int"));
    List<Integer> sizes = new ArrayList<>();
    LateralView.Target three =
        output -> {
          assertThat(output.cols[0].isRepeating).isTrue();
          sizes.add(output.size);
          return sizes.size() < 3;
        };
    new LateralView(desc, new RowBatch(desc.outputTypes).batch, three).add(batch);
    assertThat(sizes).containsExactly(1024, 1024, 1024);
  }

  private static ObjectInspector constant(TypeInfo type, Object value) {
    return PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector(
        TypeInfoFactory.getPrimitiveTypeInfo(type.getTypeName()), value);
  }

  private void compare(
      GenericUDTF function,
      List<ObjectInspector> operands,
      List<TypeInfo> types,
      List<Object[]> rows,
      Random random)
      throws HiveException {
    StructObjectInspector result =
        function.initialize(
            ObjectInspectorFactory.getStandardStructObjectInspector(
                Collections.nCopies(operands.size(), "operand"), operands));
    Arrays.stream(desc.carried).forEach(column -> desc.outputTypes.add(types.get(column)));
    for (StructField field : result.getAllStructFieldRefs()) {
      desc.outputTypes.addAll(types(field.getFieldObjectInspector().getTypeName()));
    }
    List<String> expected = new ArrayList<>();
    for (Object[] row : rows) {
      List<String> carried = new ArrayList<>();
      Arrays.stream(desc.carried).forEach(it -> carried.add(show(row[it], types.get(it))));
      int before = expected.size();
      function.setCollector(given -> expected.add(joined(carried, given, result)));
      function.process(argumentsOf(row, operands));
      if (desc.isOuter && expected.size() == before) {
        expected.add(joined(carried, null, result));
      }
    }
    List<String> actual = new ArrayList<>();
    Batches.feed(types, rows, random, viewInto(actual)::add);
    assertThat(actual).hasSameSizeAs(expected);
    IntStream.range(0, actual.size())
        .filter(i -> !actual.get(i).equals(expected.get(i)))
        .forEach(i -> assertThat(actual.get(i)).as("row %d", i).isEqualTo(expected.get(i)));
  }

  private Object[] argumentsOf(Object[] row, List<ObjectInspector> operands) {
    int[] next = {0};
    return operands.stream()
        .map(
            it ->
                it instanceof ConstantObjectInspector constant
                    ? constant.getWritableConstantValue()
                    : row[desc.arguments[next[0]++]])
        .toArray();
  }

  private static String joined(List<String> carried, Object given, StructObjectInspector result) {
    List<String> all = new ArrayList<>(carried);
    for (StructField field : result.getAllStructFieldRefs()) {
      all.add(show(result.getStructFieldData(given, field), field.getFieldObjectInspector()));
    }
    return all.toString();
  }

  private static String show(Object value, TypeInfo type) {
    return show(value, RowBatch.inspectorOf(type));
  }

  /** Text that is not UTF-8 must keep its bytes. */
  private static String show(Object value, ObjectInspector inspector) {
    return value instanceof Text text
        ? '"' + new String(text.copyBytes(), StandardCharsets.ISO_8859_1) + '"'
        : RandomValues.show(value, inspector);
  }

  private LateralView viewInto(List<String> shown) throws HiveException {
    RowBatch output = new RowBatch(desc.outputTypes);
    List<ObjectInspector> inspectors =
        desc.outputTypes.stream().map(RowBatch::inspectorOf).toList();
    return new LateralView(
        desc,
        output.batch,
        batch -> {
          for (int row = 0; row < batch.size; row++) {
            Object[] values = output.get(row);
            shown.add(
                IntStream.range(0, values.length)
                    .mapToObj(i -> show(values[i], inspectors.get(i)))
                    .toList()
                    .toString());
          }
          return true;
        });
  }
}
