package io.propolis.estimate.sample;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.avro.AvroGenericRecordWritable;
import org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.LineReader;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The records in one stretch of a file without a footer. Each is charged by its decoded size. */
abstract class Records implements Closeable {
  /** Returns null after the last. */
  abstract @Nullable Writable next() throws IOException, Unavailable;

  /**
   * Lines of text. Hadoop's record reader would pass over a line that is too long without a word,
   * and unpack any amount of data to find its end.
   */
  static final class Lines extends Records {
    private static final int LONGEST = 1 << 20;

    private final FSDataInputStream file;
    private final LineReader lines;
    private final Text line = new Text();
    private final Meter meter;
    private long left;
    private boolean inFirstLine;

    /** Of a compressed file, it takes the start 0 and a size in unpacked bytes. */
    Lines(
        Path path,
        long start,
        long size,
        @Nullable CompressionCodec codec,
        JobConf job,
        Meter meter)
        throws IOException {
      this.meter = meter;
      left = size;
      inFirstLine = start > 0;
      String delimiter = job.get("textinputformat.record.delimiter");
      file = path.getFileSystem(job).open(path);
      try {
        file.seek(start);
        InputStream text = codec == null ? file : codec.createInputStream(file);
        lines =
            new LineReader(
                text, delimiter == null ? null : delimiter.getBytes(StandardCharsets.UTF_8));
      } catch (IOException | RuntimeException e) {
        file.close();
        throw e;
      }
    }

    /** As in a split, a line belongs to the stretch in which the line before it ends. */
    @Override
    @Nullable Writable next() throws IOException, Unavailable {
      if (inFirstLine) {
        inFirstLine = false;
        next();
      }
      int length = left < 0 ? 0 : lines.readLine(line, LONGEST, LONGEST);
      if (length >= LONGEST) {
        throw Unavailable.tooLarge();
      }
      meter.decode(length);
      left -= length;
      return length == 0 ? null : line;
    }

    boolean stoppedEarly() {
      return left < 0;
    }

    /** Returns how far into the stored bytes it has read. */
    long position() throws IOException {
      return file.getPos();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }

  /** A split of an Avro, sequence or RC file. Its reader unpacks one block at a time. */
  static final class Split extends Records {
    private final RecordReader<Object, Writable> reader;
    private final Object key;
    private final Writable value;
    private final Meter meter;

    @SuppressWarnings("unchecked") // Hive takes every input format for one of these.
    Split(Path path, long start, long size, String input, JobConf job, Meter meter)
        throws IOException, ClassNotFoundException {
      this.meter = meter;
      InputFormat<Object, Writable> format =
          (InputFormat<Object, Writable>) ReflectionUtils.newInstance(Class.forName(input), job);
      reader =
          format.getRecordReader(
              new FileSplit(path, start, size, new String[0]), job, Reporter.NULL);
      key = reader.createKey();
      value = reader.createValue();
    }

    @Override
    @Nullable Writable next() throws IOException, Unavailable {
      if (!reader.next(key, value)) {
        return null;
      }
      meter.decode(sizeOf(key) + sizeOf(value));
      return value;
    }

    private static long sizeOf(@Nullable Object value) {
      long size = 1;
      if (value instanceof BinaryComparable) {
        size += ((BinaryComparable) value).getLength();
      } else if (value instanceof BytesRefArrayWritable) {
        BytesRefArrayWritable cells = (BytesRefArrayWritable) value;
        for (int i = 0; i < cells.size(); i++) {
          size += cells.unCheckedGet(i).getLength();
        }
      } else if (value instanceof AvroGenericRecordWritable) {
        size += sizeOfAvro(((AvroGenericRecordWritable) value).getRecord());
      }
      return size;
    }

    private static long sizeOfAvro(@Nullable Object value) {
      long size = Integer.BYTES;
      if (value instanceof Utf8) {
        size += ((Utf8) value).getByteLength();
      } else if (value instanceof String) {
        size += ((String) value).length();
      } else if (value instanceof ByteBuffer) {
        size += ((ByteBuffer) value).remaining();
      } else if (value instanceof IndexedRecord) {
        IndexedRecord fields = (IndexedRecord) value;
        for (int i = 0; i < fields.getSchema().getFields().size(); i++) {
          size += sizeOfAvro(fields.get(i));
        }
      } else if (value instanceof Collection) {
        size += ((Collection<?>) value).stream().mapToLong(Split::sizeOfAvro).sum();
      } else if (value instanceof Map) {
        size += sizeOfAvro(((Map<?, ?>) value).keySet()) + sizeOfAvro(((Map<?, ?>) value).values());
      }
      return size;
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
