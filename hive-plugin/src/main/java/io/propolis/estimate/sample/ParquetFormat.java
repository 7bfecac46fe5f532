package io.propolis.estimate.sample;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.io.parquet.read.DataWritableReadSupport;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** Parquet files. Each column is found by name or by position, as in a scan. */
final class ParquetFormat implements Format {
  /** A parsed footer takes about so many times its stored size. */
  private static final int FOOTER_GROWTH = 12;

  /** The footer's length and the magic number end a file. */
  private static final int TAIL_BYTES = 8;

  /** Without a configuration, Parquet would parse Hadoop's files of settings for each footer. */
  private static final ParquetReadOptions OPTIONS =
      HadoopReadOptions.builder(new Configuration(false)).build();

  private final List<FieldSchema> columns;
  private final Configuration conf;

  /** Parsing the footer of a wide file takes longer than reading one of its columns. */
  private final Map<Path, ParquetMetadata> footers = new HashMap<>();

  ParquetFormat(List<FieldSchema> columns, Configuration conf) {
    this.columns = columns;
    this.conf = conf;
  }

  @Override
  public boolean isColumnar() {
    return true;
  }

  private void payForFooter(FileStatus file, Meter meter) throws IOException, Unavailable {
    meter.fetch(Meter.OPENING);
    try (SeekableInputStream in = HadoopInputFile.fromStatus(file, conf).newStream()) {
      in.seek(file.getLen() - TAIL_BYTES);
      meter.decode((long) FOOTER_GROWTH * BytesUtils.readIntLittleEndian(in));
    }
  }

  private ParquetMetadata footerOf(FileStatus file) throws IOException {
    ParquetMetadata footer = footers.get(file.getPath());
    if (footer == null) {
      HadoopInputFile input = HadoopInputFile.fromStatus(file, conf);
      try (SeekableInputStream in = input.newStream()) {
        footer = ParquetFileReader.readFooter(input, OPTIONS, in);
      }
      footers.put(file.getPath(), footer);
    }
    return footer;
  }

  /**
   * Lists the file's field for each of the table's columns. For one that it lacks, Hive makes up
   * one.
   */
  private List<Type> fieldsOf(MessageType file) {
    return DataWritableReadSupport.getRequestedSchema(
            conf.getBoolean(DataWritableReadSupport.PARQUET_COLUMN_INDEX_ACCESS, false),
            columns.stream().map(FieldSchema::getName).collect(Collectors.toList()),
            Collections.nCopies(columns.size(), TypeInfoFactory.stringTypeInfo),
            file,
            conf)
        .getFields();
  }

  private static Map<ColumnPath, ColumnChunkMetaData> chunksOf(BlockMetaData group) {
    return group.getColumns().stream()
        .collect(Collectors.toMap(ColumnChunkMetaData::getPath, chunk -> chunk));
  }

  @Override
  public FileSummary summary(Inventory.DataFile file, double share, Meter meter)
      throws IOException, Unavailable {
    payForFooter(file.status, meter);
    ParquetMetadata footer = footerOf(file.status);
    FileSummary fileSummary = new FileSummary();
    List<Map<ColumnPath, ColumnChunkMetaData>> groups = new ArrayList<>();
    for (BlockMetaData group : footer.getBlocks()) {
      long rows = group.getRowCount();
      fileSummary.blocks.add(
          new FileSummary.Block(groups.size(), group.getCompressedSize(), rows, (double) rows));
      groups.add(chunksOf(group));
    }
    MessageType schema = footer.getFileMetaData().getSchema();
    List<Type> fields = fieldsOf(schema);
    for (int i = 0; i < fields.size(); i++) {
      int column = i;
      Type field = fields.get(column);
      if (!schema.containsField(field.getName())) {
        fileSummary.summaries.put(column, FileSummary.Summary.ofNulls((long) fileSummary.rows()));
      } else if (isPlain(field)
          && FileSummary.Summary.survives(
              hiveTypeOf(field.asPrimitiveType()), columns.get(column).getType())) {
        ColumnPath path = ColumnPath.get(field.getName());
        FileSummary.Summary.sum(
                groups.stream()
                    .map(it -> Optional.ofNullable(it.get(path)).flatMap(ParquetFormat::summary)))
            .ifPresent(summary -> fileSummary.summaries.put(column, summary));
      } else if (isPlain(field)
          && field.asPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.BINARY) {
        fileSummary.retyped.set(column);
      }
    }
    return fileSummary;
  }

  private static boolean isPlain(Type field) {
    return field.isPrimitive() && !field.isRepetition(Type.Repetition.REPEATED);
  }

  /** Returns an empty name where the footer's values are not in the units of Hive's statistics. */
  private static String hiveTypeOf(PrimitiveType field) {
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      DecimalLogicalTypeAnnotation decimal = (DecimalLogicalTypeAnnotation) meaning;
      return "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
    }
    if (meaning instanceof IntLogicalTypeAnnotation) {
      int bits = ((IntLogicalTypeAnnotation) meaning).getBitWidth();
      return !((IntLogicalTypeAnnotation) meaning).isSigned()
          ? ""
          : bits == 8 ? "tinyint" : bits == 16 ? "smallint" : bits == 32 ? "int" : "bigint";
    }
    if (meaning != null) {
      return meaning.equals(LogicalTypeAnnotation.dateType())
          ? "date"
          : meaning.equals(LogicalTypeAnnotation.stringType()) ? "string" : "";
    }
    Class<?> stored = field.getPrimitiveTypeName().javaType;
    return stored == long.class ? "bigint" : stored.isPrimitive() ? stored.getName() : "";
  }

  private static Optional<FileSummary.Summary> summary(ColumnChunkMetaData chunk) {
    Statistics<?> statistics = chunk.getStatistics();
    if (statistics == null || !statistics.isNumNullsSet()) {
      return Optional.empty();
    }
    if (statistics.getNumNulls() == chunk.getValueCount()) {
      return Optional.of(FileSummary.Summary.ofNulls(chunk.getValueCount()));
    }
    boolean known = statistics.hasNonNullValue();
    // A dictionary or a shared prefix stores a string once for many rows.
    boolean storesEach =
        chunk.getEncodings().stream()
            .noneMatch(it -> it.usesDictionary() || it == Encoding.DELTA_BYTE_ARRAY);
    return Optional.of(
        new FileSummary.Summary(
            statistics.getNumNulls(),
            known ? number(statistics.genericGetMin(), chunk.getPrimitiveType()) : Double.NaN,
            known ? number(statistics.genericGetMax(), chunk.getPrimitiveType()) : Double.NaN,
            storesEach ? (double) chunk.getTotalUncompressedSize() : Double.POSITIVE_INFINITY));
  }

  private static double number(Object bound, PrimitiveType field) {
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      BigInteger unscaled =
          bound instanceof Binary
              ? new BigInteger(((Binary) bound).getBytes())
              : BigInteger.valueOf(((Number) bound).longValue());
      return new BigDecimal(unscaled, ((DecimalLogicalTypeAnnotation) meaning).getScale())
          .doubleValue();
    }
    return bound instanceof Number ? ((Number) bound).doubleValue() : Double.NaN;
  }

  @Override
  public void read(
      SampledRanges.Spot spot,
      Inventory.DataFile file,
      int column,
      FieldPath path,
      Cells cells,
      Meter meter)
      throws IOException, HiveException, Unavailable {
    TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(columns.get(column).getType());
    new ParquetField(footerOf(file.status), conf, column, type, path)
        .read(spot, file.status, cells, meter);
  }
}
