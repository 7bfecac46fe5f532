package io.propolis.hive.sample;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.io.IOConstants;
import org.apache.hadoop.hive.ql.io.parquet.read.DataWritableReadSupport;
import org.apache.hadoop.hive.ql.io.parquet.serde.ArrayWritableObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Parquet files. Hive's converters make the values, so they are those that a scan would give. */
final class ParquetFormat implements Format {
  private final List<FieldSchema> columns;
  private final Configuration conf;

  ParquetFormat(List<FieldSchema> columns, Configuration conf) {
    this.columns = columns;
    this.conf = conf;
  }

  @Override
  public boolean isColumnar() {
    return true;
  }

  private ParquetFileReader open(FileStatus file, Allowance bytes) throws IOException, Unavailable {
    bytes.spend(FOOTER_BYTES);
    return ParquetFileReader.open(HadoopInputFile.fromStatus(file, conf));
  }

  @Override
  public Outline outline(FileStatus file, double share, Allowance bytes)
      throws IOException, Unavailable {
    Outline outline = new Outline();
    try (ParquetFileReader reader = open(file, bytes)) {
      List<BlockMetaData> groups = reader.getRowGroups();
      for (int i = 0; i < groups.size(); i++) {
        long rows = groups.get(i).getRowCount();
        outline.blocks.add(
            new Outline.Block(i, groups.get(i).getCompressedSize(), rows, (double) rows));
      }
      for (FieldSchema column : columns) {
        groups.stream()
            .map(group -> summary(group, column))
            .reduce((a, b) -> a.flatMap(first -> b.map(first::plus)))
            .flatMap(summary -> summary)
            .ifPresent(summary -> outline.summaries.put(column.getName(), summary));
      }
    }
    return outline;
  }

  private static Optional<ColumnChunkMetaData> chunkOf(BlockMetaData group, FieldSchema column) {
    return group.getColumns().stream()
        .filter(chunk -> chunk.getPath().toDotString().equalsIgnoreCase(column.getName()))
        .findFirst();
  }

  private static Optional<Outline.Summary> summary(BlockMetaData group, FieldSchema column) {
    Optional<ColumnChunkMetaData> chunk = chunkOf(group, column);
    if (!chunk.isPresent()) {
      return Optional.of(Outline.Summary.ofNulls(group.getRowCount()));
    }
    Statistics<?> statistics = chunk.get().getStatistics();
    if (statistics == null || !statistics.isNumNullsSet()) {
      return Optional.empty();
    }
    if (statistics.getNumNulls() == group.getRowCount()) {
      return Optional.of(Outline.Summary.ofNulls(group.getRowCount()));
    }
    LogicalTypeAnnotation meaning = chunk.get().getPrimitiveType().getLogicalTypeAnnotation();
    boolean known = statistics.hasNonNullValue();
    return Optional.of(
        new Outline.Summary(
            statistics.getNumNulls(),
            known ? number(statistics.genericGetMin(), meaning) : Double.NaN,
            known ? number(statistics.genericGetMax(), meaning) : Double.NaN));
  }

  private static double number(Object bound, @Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
      BigInteger unscaled =
          bound instanceof Binary
              ? new BigInteger(((Binary) bound).getBytes())
              : BigInteger.valueOf(((Number) bound).longValue());
      int scale = ((LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) meaning).getScale();
      return new BigDecimal(unscaled, scale).doubleValue();
    }
    return bound instanceof Number
            && !(meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation)
        ? ((Number) bound).doubleValue()
        : Double.NaN;
  }

  @Override
  public void read(
      FileStatus file,
      Outline.Block block,
      List<Layout.Run> runs,
      int column,
      Cells cells,
      Allowance bytes)
      throws IOException, Unavailable {
    FieldSchema wanted = columns.get(column);
    try (ParquetFileReader reader = open(file, bytes)) {
      int group = (int) block.start;
      Optional<ColumnChunkMetaData> chunk = chunkOf(reader.getRowGroups().get(group), wanted);
      if (!chunk.isPresent()) {
        Layout.Run.repeat(runs, null, cells);
        return;
      }
      bytes.spend(chunk.get().getTotalSize());
      FileMetaData footer = reader.getFileMetaData();
      Configuration oneColumn = new Configuration(false);
      oneColumn.set(IOConstants.COLUMNS, wanted.getName());
      oneColumn.set(IOConstants.COLUMNS_TYPES, wanted.getType());
      DataWritableReadSupport support = new DataWritableReadSupport();
      ReadSupport.ReadContext context =
          support.init(new InitContext(oneColumn, Collections.emptyMap(), footer.getSchema()));
      RecordMaterializer<ArrayWritable> records =
          support.prepareForRead(
              oneColumn, footer.getKeyValueMetaData(), footer.getSchema(), context);
      MessageType schema = context.getRequestedSchema();
      reader.setRequestedSchema(schema);
      ColumnReader values =
          new ColumnReadStoreImpl(
                  reader.readRowGroup(group),
                  records.getRootConverter(),
                  schema,
                  footer.getCreatedBy())
              .getColumnReader(schema.getColumns().get(0));
      copy(values, records, runs, inspectorOf(wanted), cells);
    }
  }

  private static ObjectInspector inspectorOf(FieldSchema column) {
    TypeInfo row =
        TypeInfoFactory.getStructTypeInfo(
            Collections.singletonList(column.getName()),
            Collections.singletonList(TypeInfoUtils.getTypeInfoFromTypeString(column.getType())));
    return new ArrayWritableObjectInspector((StructTypeInfo) row)
        .getAllStructFieldRefs()
        .get(0)
        .getFieldObjectInspector();
  }

  private static void copy(
      ColumnReader values,
      RecordMaterializer<ArrayWritable> records,
      List<Layout.Run> runs,
      ObjectInspector type,
      Cells cells) {
    int present = values.getDescriptor().getMaxDefinitionLevel();
    long row = 0;
    for (Layout.Run run : runs) {
      for (; row < run.firstRow + run.rows; row++) {
        boolean isNull = values.getCurrentDefinitionLevel() < present;
        if (row >= run.firstRow) {
          records.getRootConverter().start();
          if (!isNull) {
            values.writeCurrentValueToConverter();
          }
          records.getRootConverter().end();
          cells.add(isNull ? null : records.getCurrentRecord().get()[0], type);
        } else if (!isNull) {
          values.skip();
        }
        values.consume();
      }
    }
  }
}
