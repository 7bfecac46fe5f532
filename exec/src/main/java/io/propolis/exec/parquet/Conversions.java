package io.propolis.exec.parquet;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.parquet.read.DataWritableReadSupport;
import org.apache.hadoop.hive.ql.io.parquet.vector.VectorizedColumnReader;
import org.apache.hadoop.hive.ql.io.parquet.vector.VectorizedPrimitiveColumnReader;
import org.apache.hadoop.hive.ql.io.parquet.write.DataWritableWriteSupport;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.VersionParser;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.jspecify.annotations.Nullable;

/** What decoding depends on in a file: its writer, its time zone and its calendar. */
public final class Conversions {
  final FileMetaData file;
  private final boolean keepsTimestamps;
  final boolean isProleptic;
  private final boolean hasLegacyZones;

  Conversions(
      FileMetaData file, boolean keepsTimestamps, boolean isProleptic, boolean hasLegacyZones) {
    this.file = file;
    this.keepsTimestamps = keepsTimestamps;
    this.isProleptic = isProleptic;
    this.hasLegacyZones = hasLegacyZones;
  }

  /** Goes by what the writer has noted, where no reader of Hive's has settled them. */
  public static Conversions of(FileMetaData file, Configuration conf) {
    Map<String, String> notes = file.getKeyValueMetaData();
    return new Conversions(
        file,
        false,
        Boolean.TRUE.equals(DataWritableReadSupport.getWriterDateProleptic(notes)),
        DataWritableReadSupport.getZoneConversionLegacy(notes, conf));
  }

  /** Returns them as the converters of Hive's row reader take them. */
  Map<String, String> forRowReader() {
    Map<String, String> metadata = new HashMap<>(file.getKeyValueMetaData());
    metadata.put("hive.parquet.timestamp.skip.conversion", String.valueOf(keepsTimestamps));
    metadata.put(DataWritableWriteSupport.WRITER_DATE_PROLEPTIC, String.valueOf(isProleptic));
    metadata.put(
        DataWritableWriteSupport.WRITER_ZONE_CONVERSION_LEGACY, String.valueOf(hasLegacyZones));
    return metadata;
  }

  /** Returns Hive's vectorized reader for a column that is not nested. */
  VectorizedColumnReader readerOf(ColumnDescriptor column, TypeInfo type, PageReadStore pages)
      throws IOException {
    return new VectorizedPrimitiveColumnReader(
        column,
        pages.getPageReader(column),
        keepsTimestamps,
        DataWritableReadSupport.getWriterTimeZoneId(file.getKeyValueMetaData()),
        isProleptic,
        hasLegacyZones,
        column.getPrimitiveType(),
        type);
  }

  /** Parquet works around the faults of some writers. */
  @Nullable ParsedVersion writer() {
    try {
      return VersionParser.parse(file.getCreatedBy());
    } catch (VersionParser.VersionParseException | RuntimeException e) {
      return null;
    }
  }
}
