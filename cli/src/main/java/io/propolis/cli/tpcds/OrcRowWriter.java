package io.propolis.cli.tpcds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Writes generated rows to one ORC file, which spares a gigabyte of text and Hive's parsing it. */
final class OrcRowWriter implements Closeable {
  /** A column of the file, and where a generated row has its value. */
  record Field(String name, String type, int position) {}

  private final List<Field> columns;
  private final TypeDescription schema = TypeDescription.createStruct();
  private final Writer writer;
  private final VectorizedRowBatch batch;

  OrcRowWriter(Path file, List<Field> columns, Configuration conf) throws IOException {
    columns.forEach(
        column -> schema.addField(column.name(), TypeDescription.fromString(column.type())));
    this.columns = columns;
    this.batch = schema.createRowBatch();
    this.writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(conf)
                .setSchema(schema)
                .fileSystem(FileSystem.getLocal(conf).getRaw()));
  }

  void write(List<String> row) throws IOException {
    int index = batch.size++;
    for (int i = 0; i < columns.size(); i++) {
      String value = row.get(columns.get(i).position());
      if (value == null) {
        batch.cols[i].noNulls = false;
        batch.cols[i].isNull[index] = true;
      } else {
        store(value, schema.getChildren().get(i), batch.cols[i], index);
      }
    }
    if (batch.size == batch.getMaxSize()) {
      flush();
    }
  }

  private static void store(String value, TypeDescription type, ColumnVector vector, int index) {
    switch (type.getCategory()) {
      case LONG, INT -> ((LongColumnVector) vector).vector[index] = Long.parseLong(value);
      case DATE -> ((LongColumnVector) vector).vector[index] = LocalDate.parse(value).toEpochDay();
      case DECIMAL -> ((DecimalColumnVector) vector).set(index, HiveDecimal.create(value));
      default -> ((BytesColumnVector) vector).setVal(index, value.getBytes(UTF_8));
    }
  }

  private void flush() throws IOException {
    writer.addRowBatch(batch);
    batch.reset();
  }

  @Override
  public void close() throws IOException {
    flush();
    writer.close();
  }
}
