package io.propolis.estimate.sample;

import io.propolis.exec.orc.Decoders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LongSummaryStatistics;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.orc.BinaryColumnStatistics;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.CompressionCodec;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.impl.RunLengthIntegerReader;
import org.apache.orc.impl.RunLengthIntegerReaderV2;
import org.apache.orc.impl.SchemaEvolution;
import org.jspecify.annotations.Nullable;

/** One open ORC file, whose rows are decoded only after the meter has agreed to their size. */
final class OrcData implements Closeable {
  /** Takes a row by its position in the batch. */
  interface Visitor {
    void visit(int row) throws Unavailable;
  }

  /** ORC allocates all strings of a batch at once. */
  private static final long BATCH_BYTES = 8 << 20;

  /** About what a vector takes for one value, beside its text. */
  private static final int ENTRY_BYTES = 24;

  final Reader reader;
  private final FileStatus file;
  private final Configuration conf;
  private final Meter meter;

  OrcData(FileStatus file, Configuration conf, Meter meter) throws IOException, Unavailable {
    this.file = file;
    this.conf = conf;
    this.meter = meter;
    meter.fetch(Meter.OPENING);
    // Hive's options settle calendars and time zones. Its reader would describe every column.
    reader =
        org.apache.orc.OrcFile.createReader(
            file.getPath(), OrcFile.readerOptions(conf).maxLength(file.getLen()));
  }

  SchemaEvolution mapping(Reader.Options options) {
    return new SchemaEvolution(reader.getSchema(), options.getSchema(), options);
  }

  /** Returns the length of all strings of a column. Some writers leave it out, which reads as 0. */
  static double stringBytes(ColumnStatistics column) {
    long sum =
        column instanceof StringColumnStatistics
            ? ((StringColumnStatistics) column).getSum()
            : column instanceof BinaryColumnStatistics
                ? ((BinaryColumnStatistics) column).getSum()
                : 0;
    return sum > 0 ? (double) sum : Double.POSITIVE_INFINITY;
  }

  /**
   * Pays for what ORC does beside handing out the wanted cells: it fetches the stripe's whole
   * column, unpacks its dictionary, and decodes the rows between an index entry and each run.
   *
   * @param inFile finds each part of the wanted type in the file, if that has it
   * @return how many rows may be decoded at once
   */
  int payFor(
      TypeDescription wanted,
      UnaryOperator<@Nullable TypeDescription> inFile,
      SampledRanges.Spot spot)
      throws IOException, Unavailable {
    StripeInformation stripe = stripeOf(spot);
    OrcProto.StripeFooter footer;
    try (RecordReader none =
        reader.rows(reader.options().schema(TypeDescription.createStruct()).range(0, 0))) {
      footer = ((RecordReaderImpl) none).readStripeFooter(stripe);
    }
    long skipped = spot.rowsSkipped(reader.getRowIndexStride());
    long longest = payFor(wanted, inFile, stripe, footer, skipped);
    return (int) Math.max(1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, BATCH_BYTES / longest));
  }

  /** Pays for a column or a part of one, and returns the most bytes that one of its values has. */
  private long payFor(
      TypeDescription wanted,
      UnaryOperator<@Nullable TypeDescription> inFile,
      StripeInformation stripe,
      OrcProto.StripeFooter footer,
      long skipped)
      throws IOException, Unavailable {
    TypeDescription field = inFile.apply(wanted);
    if (field == null) {
      return 1;
    }
    OrcProto.ColumnEncoding.Kind encoding = footer.getColumns(field.getId()).getKind();
    boolean isShort = stringBytes(reader.getStatistics()[field.getId()]) <= BATCH_BYTES;
    LongSummaryStatistics lengths = new LongSummaryStatistics();
    long offset = stripe.getOffset();
    for (OrcProto.Stream stream : footer.getStreamsList()) {
      if (stream.getColumn() == field.getId()) {
        meter.fetch(stream.getLength());
        if (stream.getKind() == OrcProto.Stream.Kind.LENGTH && !isShort) {
          lengths = lengthsAt(offset, Math.toIntExact(stream.getLength()), encoding);
        }
      }
      offset += stream.getLength();
    }
    boolean isDictionary = encoding.name().startsWith("DICTIONARY");
    long longest = Math.max(1, lengths.getMax());
    meter.decode(skipped);
    meter.decode(isDictionary ? lengths.getSum() : longest + skipped * (long) lengths.getAverage());
    if (wanted.getChildren() == null) {
      return longest;
    }
    // The lengths of a map count its entries.
    long skippedParts = (long) ((double) skipped * Math.max(1, lengths.getAverage()));
    long parts = 0;
    for (TypeDescription part : wanted.getChildren()) {
      parts += ENTRY_BYTES + payFor(part, inFile, stripe, footer, skippedParts);
    }
    meter.decode(Math.multiplyExact(longest, parts));
    return longest * parts;
  }

  /** Reads the lengths of a stripe's strings, or of its dictionary's, without the strings. */
  private LongSummaryStatistics lengthsAt(
      long offset, int size, OrcProto.ColumnEncoding.Kind encoding)
      throws IOException, Unavailable {
    byte[] stored = new byte[size];
    try (FSDataInputStream in = file.getPath().getFileSystem(conf).open(file.getPath())) {
      in.readFully(offset, stored);
    }
    CompressionCodec codec = OrcCodecPool.getCodec(reader.getCompressionKind());
    try (InStream stream =
        InStream.create(
            "lengths",
            new BufferChunk(ByteBuffer.wrap(stored), 0),
            0,
            size,
            InStream.options().withCodec(codec).withBufferSize(reader.getCompressionSize()))) {
      IntegerReader values =
          encoding.name().endsWith("V2")
              ? new RunLengthIntegerReaderV2(stream, false, false)
              : new RunLengthIntegerReader(stream, false);
      LongSummaryStatistics lengths = new LongSummaryStatistics();
      while (values.hasNext()) {
        meter.decode(1);
        lengths.accept(values.next());
      }
      return lengths;
    } finally {
      OrcCodecPool.returnCodec(reader.getCompressionKind(), codec);
    }
  }

  /** Fills a batch as often as it takes to show a visitor each row of a spot's runs. */
  void visit(
      SampledRanges.Spot spot, Reader.Options options, VectorizedRowBatch batch, Visitor visitor)
      throws IOException, Unavailable {
    StripeInformation stripe = stripeOf(spot);
    try (RecordReader rows = reader.rows(options.range(stripe.getOffset(), stripe.getLength()))) {
      Decoders.install(rows);
      long first = 0;
      long end = 0;
      for (SampledRanges.Run run : spot.runs) {
        for (long row = run.firstRow; row < run.firstRow + run.rows; row++) {
          if (row >= end) {
            if (row > end) {
              Decoders.seekInStripe(rows, spot.block.start + row);
            }
            if (!rows.nextBatch(batch)) {
              throw Unavailable.changed();
            }
            first = row;
            end = row + batch.size;
          }
          visitor.visit((int) (row - first));
        }
      }
    }
  }

  private StripeInformation stripeOf(SampledRanges.Spot spot) throws Unavailable {
    long row = 0;
    for (StripeInformation stripe : reader.getStripes()) {
      if (row == spot.block.start && stripe.getNumberOfRows() > 0) {
        return stripe;
      }
      row += stripe.getNumberOfRows();
    }
    throw Unavailable.changed();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
