package io.propolis.exec.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.column.RowBatch;
import io.propolis.exec.parquet.RandomFile.Field;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares our decoders with Hive's vectorized reader, while both read and skip rows. */
class FlatColumnPropertiesTest {
  private static final Configuration DEFAULTS = new Configuration();
  private static final List<Field> DECODED =
      List.of(
          new Field("int32 %s;", "int"),
          new Field("int32 %s (INT_32);", "bigint"),
          new Field("int32 %s (DATE);", "date"),
          new Field("int32 %s (DECIMAL(6,2));", "decimal(6,2)"),
          new Field("int64 %s;", "bigint"),
          new Field("int64 %s (DECIMAL(18,0));", "decimal(18,0)"),
          new Field("int64 %s (DECIMAL(18,17));", "decimal(18,17)"),
          new Field("fixed_len_byte_array(1) %s (DECIMAL(2,2));", "decimal(2,2)"),
          new Field("fixed_len_byte_array(4) %s (DECIMAL(7,2));", "decimal(7,2)"),
          new Field("fixed_len_byte_array(8) %s (DECIMAL(18,16));", "decimal(18,16)"),
          new Field("fixed_len_byte_array(8) %s (DECIMAL(18,18));", "decimal(18,18)"),
          new Field("double %s;", "double"),
          new Field("binary %s (UTF8);", "string"),
          new Field("binary %s (UTF8);", "varchar(3)"),
          new Field("binary %s (UTF8);", "char(5)"));

  @TempDir File directory;

  /** Has numbers of every length, with trailing zeros, and text with blanks and wide characters. */
  private static final class FlatFile extends RandomFile {
    private final Random random;

    FlatFile(Random random, List<Field> fields) {
      super(random, fields);
      this.random = random;
    }

    @Override
    int pageSize() {
      return random.nextBoolean() ? 500 : 50_000;
    }

    @Override
    int rows() {
      return 1 + random.nextInt(6000);
    }

    @Override
    void add(Group group, int index, Type field, int number) {
      Random bits = new Random(number * 0x9E3779B97F4A7C15L);
      long value = (bits.nextLong() >> bits.nextInt(64)) * (bits.nextInt(3) == 0 ? 1000 : 1);
      switch (field.asPrimitiveType().getPrimitiveTypeName()) {
        case INT32 -> group.add(index, (int) (value % 2_000_000));
        case INT64 -> group.add(index, number == 0 ? 0 : value);
        case DOUBLE -> group.add(index, number == 0 ? -0.0 : Double.longBitsToDouble(value));
        case BINARY ->
            group.add(
                index,
                "aé 😀  z ".replaceFirst(".{" + bits.nextInt(9) + "}", "")
                    + (number % 3 == 0 ? "" : number));
        case FIXED_LEN_BYTE_ARRAY -> {
          byte[] bytes = ByteBuffer.allocate(8).putLong(value).array();
          int width = field.asPrimitiveType().getTypeLength();
          group.add(index, Binary.fromConstantByteArray(Arrays.copyOfRange(bytes, 8 - width, 8)));
        }
        default -> super.add(group, index, field, number);
      }
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsWhatHivesVectorizedReaderReads(int seed) throws IOException, HiveException {
    Random random = new Random(seed * 104_729L);
    List<Field> fields = new ArrayList<>(DECODED);
    fields.addAll(RandomFile.LEAVES);
    Path path = new Path(new File(directory, "file").toURI());
    new FlatFile(random, fields).write(path, DEFAULTS);
    HadoopInputFile input = HadoopInputFile.fromPath(path, DEFAULTS);

    try (ParquetFileReader ours = ParquetFileReader.open(input);
        ParquetFileReader hives = ParquetFileReader.open(input)) {
      Conversions conversions = Conversions.of(ours.getFileMetaData(), DEFAULTS);
      FileColumns file = new FileColumns(conversions, DEFAULTS, Set.of());
      List<TypeInfo> types =
          fields.stream().map(it -> TypeInfoUtils.getTypeInfoFromTypeString(it.type())).toList();
      List<Column> columns =
          IntStream.range(0, types.size())
              .mapToObj(i -> file.find(i, "c" + i, types.get(i)))
              .toList();
      assertThat(columns.subList(0, DECODED.size())).hasOnlyElementsOfType(FlatColumn.class);
      for (PageReadStore pages; (pages = ours.readNextRowGroup()) != null; ) {
        PageReadStore samePages = hives.readNextRowGroup();
        for (int i = 0; i < types.size(); i++) {
          Column column = columns.get(i);
          Column reference = new HiveColumn(column.leaves().get(0), types.get(i), conversions);
          column.start(pages);
          reference.start(samePages);
          compare(column, reference, types.get(i), (int) pages.getRowCount(), random);
        }
      }
    }
  }

  private static void compare(Column ours, Column hives, TypeInfo type, int rows, Random random)
      throws IOException, HiveException {
    RowBatch actual = new RowBatch(List.of(type));
    RowBatch expected = new RowBatch(List.of(type));
    for (int left = rows; left > 0; ) {
      int skipped = random.nextInt(4) == 0 ? random.nextInt(Math.min(left, 1500)) : 0;
      ours.skip(skipped, actual.batch.cols[0]);
      hives.skip(skipped, expected.batch.cols[0]);
      int size = Math.min(left - skipped, 1 + random.nextInt(1024));
      assertThat(read(ours, size, actual))
          .as("%s as %s", ours.leaves(), type)
          .isEqualTo(read(hives, size, expected));
      left -= skipped + size;
    }
  }

  /** Shows what operators see: the bytes of a text, and the scale of a decimal. */
  private static List<String> read(Column column, int size, RowBatch batch) throws IOException {
    batch.batch.reset();
    ColumnVector vector = batch.batch.cols[0];
    column.read(size, vector);
    List<String> values = new ArrayList<>(List.of(vector.noNulls + " " + vector.isRepeating));
    for (int row = 0; row < size; row++) {
      if (vector.isNull[row]) {
        values.add(null);
      } else if (vector instanceof BytesColumnVector texts) {
        values.add(texts.toString(row));
      } else if (vector instanceof DecimalColumnVector decimals) {
        HiveDecimalWritable it = decimals.vector[row];
        values.add(
            List.of(it, it.scale(), it.precision(), it.signum(), it.newFasterHashCode())
                .toString());
      } else {
        values.add(String.valueOf(batch.get(row)[0]));
      }
    }
    return values;
  }
}
