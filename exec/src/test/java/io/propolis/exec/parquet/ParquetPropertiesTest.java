package io.propolis.exec.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.column.RowBatch;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.parquet.read.DataWritableReadSupport;
import org.apache.hadoop.hive.ql.io.parquet.serde.ArrayWritableObjectInspector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares our columns with Hive's row reader, on files of any layout. */
class ParquetPropertiesTest {
  private static final List<String> NAMES = List.of("c0", "c1", "c2", "missing");
  private static final Configuration DEFAULTS = new Configuration();

  @TempDir File directory;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 40));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readsWhatHivesRowReaderReads(int seed) throws IOException, HiveException {
    Random random = new Random(seed * 7919L);
    boolean isByIndex = seed % 5 == 0;
    RandomFile file = new RandomFile(random, !isByIndex && random.nextBoolean());
    String types =
        file.columns.stream().map(RandomFile.Field::type).collect(Collectors.joining(","))
            + ",array<int>";
    Configuration conf = new Configuration(DEFAULTS);
    conf.set("columns", String.join(",", NAMES));
    conf.set("columns.types", types);
    conf.setBoolean(DataWritableReadSupport.PARQUET_COLUMN_INDEX_ACCESS, isByIndex);
    conf.setBoolean("hive.parquet.timestamp.skip.conversion", false);
    Path path = new Path(new File(directory, "file").toURI());
    file.write(path, conf);
    StructTypeInfo row =
        (StructTypeInfo)
            TypeInfoFactory.getStructTypeInfo(
                NAMES, TypeInfoUtils.getTypeInfosFromTypeString(types));

    List<String> expected = readByHive(path, conf, row);
    List<String> actual = readInBatches(path, conf, row, random);

    assertThat(actual).hasSameSizeAs(expected);
    for (int i = 0; i < actual.size(); i++) {
      assertThat(actual.get(i)).as("row %d of %s", i, file.columns).isEqualTo(expected.get(i));
    }
  }

  private static List<String> readByHive(Path path, Configuration conf, StructTypeInfo type)
      throws IOException {
    ObjectInspector stored = new ArrayWritableObjectInspector(type);
    ObjectInspector standard = RowBatch.inspectorOf(type);
    List<String> rows = new ArrayList<>();
    try (ParquetReader<ArrayWritable> reader =
        ParquetReader.builder(new DataWritableReadSupport(), path).withConf(conf).build()) {
      for (ArrayWritable row = reader.read(); row != null; row = reader.read()) {
        Object copy =
            ObjectInspectorUtils.copyToStandardObject(
                row, stored, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
        rows.add(SerDeUtils.getJSONString(copy, standard));
      }
    }
    return rows;
  }

  private static List<String> readInBatches(
      Path path, Configuration conf, StructTypeInfo type, Random random)
      throws IOException, HiveException {
    List<TypeInfo> types = type.getAllStructFieldTypeInfos();
    ObjectInspector standard = RowBatch.inspectorOf(type);
    RowBatch batch = new RowBatch(types);
    List<String> rows = new ArrayList<>();
    try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(path, conf))) {
      FileColumns file =
          new FileColumns(Conversions.of(reader.getFileMetaData(), conf), conf, Set.of());
      List<Column> columns =
          IntStream.range(0, types.size())
              .mapToObj(i -> file.find(i, NAMES.get(i), types.get(i)))
              .toList();
      for (PageReadStore pages; (pages = reader.readNextRowGroup()) != null; ) {
        for (Column column : columns) {
          column.start(pages);
        }
        for (long left = pages.getRowCount(); left > 0; ) {
          int size = (int) Math.min(left, 1 + random.nextInt(1024));
          batch.batch.reset();
          for (int i = 0; i < columns.size(); i++) {
            columns.get(i).read(size, batch.batch.cols[i]);
          }
          for (int i = 0; i < size; i++, left--) {
            rows.add(SerDeUtils.getJSONString(batch.get(i), standard));
          }
        }
      }
    }
    return rows;
  }
}
