package io.propolis.estimate.sample;

import io.propolis.estimate.metastore.PartitionSet;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Text, Avro and the other formats without a footer: a few stretches of each file. As in a scan,
 * each partition is parsed by its own SerDe and columns, which stand for the table's by position.
 */
final class RowFormat implements Format {
  private static final Pattern INPUTS =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.(mapred\\.(Text|SequenceFile)"
              + "|hive\\.ql\\.io\\.(RCFile|avro\\.AvroContainer))InputFormat");

  /** Hive's other SerDes run a regular expression, which may never end, or a user's class. */
  private static final Pattern SERDES =
      Pattern.compile(
          "org\\.apache\\.(hive\\.hcatalog\\.data|hadoop\\.hive\\.serde2(\\.\\w+)?)\\."
              + "(LazySimple|LazyBinary|(LazyBinary)?Columnar|Avro|Json|OpenCSV|MultiDelimit)Ser[Dd]e");

  private static final int STRETCH_BYTES = 64 << 10;

  private final String input;
  private final Properties properties;
  private final JobConf job;
  private final Map<PartitionSet.Part, AbstractSerDe> parsers = new HashMap<>();

  RowFormat(Table table, Collection<PartitionSet.Part> parts, String input, JobConf job)
      throws Unavailable {
    this.input = input;
    this.properties = table.getMetadata();
    this.job = job;
    if (!INPUTS.matcher(input).matches()
        || !parts.stream().allMatch(part -> SERDES.matcher(serDeOf(part)).matches())
        || countOf("skip.footer.line.count") > 0) {
      throw new Unavailable("its format is not sampled");
    }
    // Hive's vectorized text reader takes the table's delimiters, and row mode the partition's.
    Map<String, String> delimiters = table.getSd().getSerdeInfo().getParameters();
    if (parts.stream()
        .filter(part -> serDeOf(part).endsWith("LazySimpleSerDe"))
        .anyMatch(part -> !delimiters.equals(part.storage.getSerdeInfo().getParameters()))) {
      throw new Unavailable("its partitions differ in format");
    }
  }

  private static String serDeOf(PartitionSet.Part part) {
    return String.valueOf(part.storage.getSerdeInfo().getSerializationLib());
  }

  private int countOf(String property) {
    return NumberUtils.toInt(properties.getProperty(property));
  }

  @Override
  public boolean isColumnar() {
    return false;
  }

  /** A compressed text can be read only from its start, so it gets one long stretch. */
  @Override
  public FileSummary summary(Inventory.DataFile file, double share, Meter meter) throws Exception {
    long length = file.status.getLen();
    long count = Math.max(1, Math.round(SampledRanges.RUNS * share));
    boolean compressed = codecOf(file.status) != null;
    boolean inOne = compressed || count * STRETCH_BYTES >= length;
    long size = compressed ? 2 * count * STRETCH_BYTES : inOne ? length : STRETCH_BYTES;
    long step = inOne ? length : length / count;
    FileSummary summary = new FileSummary();
    summary.exact = inOne;
    for (long start = 0; start + step <= length; start += step) {
      long from = inOne ? 0 : start + (step - size) / 2;
      try (Records records = open(file.status, from, size, meter)) {
        long rows = 0;
        while (records.next() != null) {
          rows++;
        }
        long stored = inOne ? length : size;
        if (compressed && ((Records.Lines) records).stoppedEarly()) {
          summary.exact = false;
          stored = ((Records.Lines) records).position();
        }
        summary.blocks.add(
            new FileSummary.Block(
                from, size, rows, (double) rows * ((double) step / (double) stored)));
      }
    }
    return summary;
  }

  private boolean isText() {
    return input.endsWith("TextInputFormat");
  }

  private @Nullable CompressionCodec codecOf(FileStatus file) {
    return isText() ? new CompressionCodecFactory(job).getCodec(file.getPath()) : null;
  }

  private Records open(FileStatus file, long start, long size, Meter meter)
      throws IOException, ClassNotFoundException, Unavailable {
    meter.fetch(Meter.OPENING);
    Records records =
        isText()
            ? new Records.Lines(file.getPath(), start, size, codecOf(file), job, meter)
            : new Records.Split(file.getPath(), start, size, input, job, meter);
    try {
      int headers = start == 0 ? countOf("skip.header.line.count") : 0;
      while (headers > 0 && records.next() != null) {
        headers--;
      }
      return records;
    } catch (IOException | Unavailable e) {
      records.close();
      throw e;
    }
  }

  @Override
  public void read(
      SampledRanges.Spot spot,
      Inventory.DataFile file,
      int column,
      FieldPath path,
      Cells cells,
      Meter meter)
      throws Exception {
    AbstractSerDe parser = parserOf(file.part);
    StructObjectInspector type = (StructObjectInspector) parser.getObjectInspector();
    List<? extends StructField> fields = type.getAllStructFieldRefs();
    if (column >= fields.size()) {
      spot.repeat(null, cells);
      return;
    }
    StructField field = fields.get(column);
    try (Records records = open(file.status, spot.block.start, spot.block.bytes, meter)) {
      long row = 0;
      for (SampledRanges.Run run : spot.runs) {
        for (; row < run.firstRow + run.rows; row++) {
          Writable record = records.next();
          if (record == null) {
            throw Unavailable.changed();
          }
          if (row >= run.firstRow) {
            cells.add(
                type.getStructFieldData(parser.deserialize(record), field),
                field.getFieldObjectInspector());
          }
        }
      }
    }
  }

  private AbstractSerDe parserOf(PartitionSet.Part part)
      throws ClassNotFoundException, SerDeException {
    AbstractSerDe parser = parsers.get(part);
    if (parser == null) {
      parser =
          ReflectionUtils.newInstance(
              job.getClassByName(serDeOf(part)).asSubclass(AbstractSerDe.class), job);
      parser.initialize(job, properties, part.serDeProperties());
      parsers.put(part, parser);
    }
    return parser;
  }
}
