package io.propolis.exec.orc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares our decoders with ORC's, batch by batch: the values, and the flags of each vector. */
class OrcPropertiesTest {
  private static final Configuration CONF = new Configuration();

  /** The table's types may have changed since the file was written. */
  private static final TypeDescription ALTERED =
      TypeDescription.fromString(
          "struct<band:int,a:bigint,b:bigint,c:string,d:date,e:double,f:decimal(18,4),"
              + "g:decimal(12,3),h:decimal(38,10),i:varchar(3),j:varchar(9),k:char(2),"
              + "s:struct<x:bigint,y:string,z:decimal(9,1),added:int>,added:int>");

  @TempDir File directory;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 40));
  }

  @Test
  void fitsThisVersionOfOrc() {
    assertThat(Decoders.fit()).isTrue();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsWhatOrcReads(int seed) throws Exception {
    Random random = new Random(seed * 7919L + 1);
    Path path = new Path(new File(directory, "file").toURI());
    new RandomOrcFile(random).write(path, CONF);
    for (int round = 0; round < 3; round++) {
      compare(path, random);
    }
  }

  private static void compare(Path path, Random random) throws Exception {
    TypeDescription schema = random.nextInt(5) == 0 ? ALTERED : RandomOrcFile.SCHEMA;
    Reader.Options options = new Reader.Options(CONF).schema(schema);
    boolean filters = random.nextBoolean();
    if (filters) {
      options.searchArgument(
          SearchArgumentFactory.newBuilder()
              .equals("band", PredicateLeaf.Type.LONG, (long) random.nextInt(3))
              .build(),
          new String[0]);
    }
    TypeDescription.RowBatchVersion version =
        TypeDescription.RowBatchVersion.values()[random.nextInt(2)];
    int size = List.of(1024, 1024, 700, 5).get(random.nextInt(4));
    VectorizedRowBatch expected = schema.createRowBatch(version, size);
    VectorizedRowBatch actual = schema.createRowBatch(version, size);
    OrcFile.ReaderOptions opening =
        OrcFile.readerOptions(CONF).convertToProlepticGregorian(random.nextBoolean());
    try (Reader file = OrcFile.createReader(path, opening);
        RecordReader original = file.rows(options);
        RecordReader ours = file.rows(options)) {
      int replaced = Decoders.install(ours);
      while (original.nextBatch(expected)) {
        assertThat(replaced).isGreaterThanOrEqualTo(schema == ALTERED ? 8 : 15);
        assertThat(ours.nextBatch(actual)).isTrue();
        assertSame(actual, expected);
        long target = original.getRowNumber() + random.nextInt(1500);
        if (!filters && random.nextInt(4) == 0 && target < file.getNumberOfRows()) {
          seek(target, original, ours);
        }
      }
      assertThat(ours.nextBatch(actual)).isFalse();
    }
  }

  private static void seek(long row, RecordReader... readers) throws IOException {
    for (RecordReader reader : readers) {
      reader.seekToRow(row);
    }
  }

  private static void assertSame(VectorizedRowBatch actual, VectorizedRowBatch expected) {
    for (int column = 0; column < expected.cols.length; column++) {
      assertThat(describe(actual.cols[column], actual.size))
          .as("column %d", column)
          .isEqualTo(describe(expected.cols[column], expected.size));
    }
  }

  private static List<String> describe(ColumnVector vector, int rows) {
    List<String> cells = new ArrayList<>(List.of("noNulls " + vector.noNulls));
    // ORC does not see that a dictionary of only the empty string repeats.
    cells.add("repeats " + (vector.isRepeating && !cell(vector, 0).equals("\"\"")));
    for (int row = 0; row < rows; row++) {
      cells.add(cell(vector, row));
    }
    if (vector instanceof StructColumnVector struct && !vector.isRepeating) {
      for (ColumnVector field : struct.fields) {
        cells.addAll(describe(field, rows));
      }
    }
    return cells;
  }

  private static String cell(ColumnVector vector, int row) {
    StringBuilder text = new StringBuilder();
    vector.stringifyValue(text, row);
    return text.toString();
  }
}
