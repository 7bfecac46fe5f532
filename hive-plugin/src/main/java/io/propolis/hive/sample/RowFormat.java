package io.propolis.hive.sample;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Text, Avro and the other formats without a footer: a few stretches of each file, as splits. */
final class RowFormat implements Format {
  private static final Pattern INPUTS =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.(mapred\\.(Text|SequenceFile)"
              + "|hive\\.ql\\.io\\.(RCFile|avro\\.AvroContainer))InputFormat");

  private static final int STRETCH_BYTES = 64 << 10;

  private final String input;
  private final String serDe;
  private final Properties properties;
  private final Configuration conf;
  private @Nullable JobConf job;
  private @Nullable AbstractSerDe parser;

  RowFormat(Table table, Configuration conf) {
    this.input = table.getSd().getInputFormat();
    this.serDe = table.getSerializationLib();
    this.properties = table.getMetadata();
    this.conf = conf;
  }

  /** A regular expression may never end, and {@code RegexSerDe} logs the rows that it misses. */
  static boolean reads(String input, String serDe) {
    return INPUTS.matcher(input).matches()
        && (serDe.startsWith("org.apache.hadoop.hive.serde2.")
            || serDe.startsWith("org.apache.hive.hcatalog."))
        && !serDe.endsWith("RegexSerDe");
  }

  @Override
  public boolean isColumnar() {
    return false;
  }

  private JobConf job() {
    if (job == null) {
      job = new JobConf(conf);
      job.setInt(LineRecordReader.MAX_LINE_LENGTH, 16 * STRETCH_BYTES);
      ColumnProjectionUtils.setReadAllColumns(job);
    }
    return job;
  }

  /** A compressed text can be read only from its start, so it gets one long stretch. */
  @Override
  public Outline outline(FileStatus file, double share, Allowance bytes) throws Exception {
    long length = file.getLen();
    long count = Math.max(1, Math.round(Layout.RUNS * share));
    boolean inOne = count * STRETCH_BYTES >= length || isCompressed(file);
    long size = inOne ? Math.min(length, count * STRETCH_BYTES) : STRETCH_BYTES;
    long step = inOne ? length : length / count;
    Outline outline = new Outline();
    for (long start = 0; start + step <= length; start += step) {
      long from = inOne ? 0 : start + (step - size) / 2;
      long rows = 0;
      bytes.spend(size + FOOTER_BYTES);
      try (Stretch stretch = new Stretch(file, from, size)) {
        while (stretch.next()) {
          rows++;
        }
      }
      outline.blocks.add(
          new Outline.Block(from, size, rows, (double) rows * ((double) step / (double) size)));
    }
    return outline;
  }

  private boolean isCompressed(FileStatus file) {
    return input.endsWith("TextInputFormat")
        && new CompressionCodecFactory(job()).getCodec(file.getPath()) != null;
  }

  @Override
  public void read(
      FileStatus file,
      Outline.Block block,
      List<Layout.Run> runs,
      int column,
      Cells cells,
      Allowance bytes)
      throws Exception {
    bytes.spend(block.bytes + FOOTER_BYTES);
    AbstractSerDe rows = parser();
    StructObjectInspector type = (StructObjectInspector) rows.getObjectInspector();
    StructField field = type.getAllStructFieldRefs().get(column);
    try (Stretch stretch = new Stretch(file, block.start, block.bytes)) {
      long row = 0;
      for (Layout.Run run : runs) {
        for (; row < run.firstRow + run.rows && stretch.next(); row++) {
          if (row >= run.firstRow) {
            cells.add(
                type.getStructFieldData(rows.deserialize(stretch.value), field),
                field.getFieldObjectInspector());
          }
        }
      }
    }
  }

  private AbstractSerDe parser() throws ClassNotFoundException, SerDeException {
    if (parser == null) {
      AbstractSerDe created =
          ReflectionUtils.newInstance(
              job().getClassByName(serDe).asSubclass(AbstractSerDe.class), job());
      created.initialize(job(), properties, null);
      parser = created;
    }
    return parser;
  }

  /** The records of some bytes of a file. */
  private final class Stretch implements Closeable {
    private final RecordReader<Object, Writable> reader;
    private final Object key;
    private final Writable value;

    /** Where to stop a reader that would not stop by itself. */
    private final long end;

    @SuppressWarnings("unchecked") // Hive takes every input format for one of these.
    Stretch(FileStatus file, long start, long size) throws IOException, ClassNotFoundException {
      InputFormat<Object, Writable> format =
          (InputFormat<Object, Writable>)
              ReflectionUtils.newInstance(job().getClassByName(input), job());
      reader =
          format.getRecordReader(
              new FileSplit(file.getPath(), start, size, new String[0]), job(), Reporter.NULL);
      key = reader.createKey();
      value = reader.createValue();
      end = size < file.getLen() && isCompressed(file) ? size : Long.MAX_VALUE;
      int headers =
          start == 0 ? NumberUtils.toInt(properties.getProperty("skip.header.line.count")) : 0;
      while (headers > 0 && next()) {
        headers--;
      }
    }

    boolean next() throws IOException {
      return reader.getPos() <= end && reader.next(key, value);
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
