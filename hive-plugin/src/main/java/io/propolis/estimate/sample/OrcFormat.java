package io.propolis.estimate.sample;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.DecimalColumnStatistics;
import org.apache.orc.DoubleColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.SchemaEvolution;
import org.jspecify.annotations.Nullable;

/**
 * ORC files, with or without the wrapping of an ACID table. As in a scan, ORC's schema evolution
 * finds each column, by position or by name, and converts it to the table's type.
 */
final class OrcFormat implements Format {
  private final List<FieldSchema> columns;
  private final Configuration conf;

  OrcFormat(List<FieldSchema> columns, Configuration conf) {
    this.columns = columns;
    this.conf = conf;
  }

  @Override
  public boolean isColumnar() {
    return true;
  }

  /**
   * Asks for the columns that are given a type. Each other only holds its place, as an empty
   * struct.
   */
  private Reader.Options optionsFor(IntFunction<Optional<TypeInfo>> wanted) {
    TypeDescription row = TypeDescription.createStruct();
    for (int i = 0; i < columns.size(); i++) {
      row.addField(
          columns.get(i).getName(),
          wanted
              .apply(i)
              .map(OrcInputFormat::convertTypeInfo)
              .orElseGet(TypeDescription::createStruct));
    }
    boolean[] included = new boolean[1 + row.getMaximumId()];
    included[0] = true;
    for (int i = 0; i < columns.size(); i++) {
      TypeDescription field = row.getChildren().get(i);
      Arrays.fill(included, field.getId(), field.getMaximumId() + 1, wanted.apply(i).isPresent());
    }
    return new Reader.Options(conf).schema(row).include(included).includeAcidColumns(false);
  }

  private Optional<TypeInfo> plainTypeOf(int column) {
    return columns.get(column).getType().contains("<")
        ? Optional.empty()
        : Optional.of(typeOf(column));
  }

  private TypeInfo typeOf(int column) {
    return TypeInfoUtils.getTypeInfoFromTypeString(columns.get(column).getType());
  }

  /** Returns null for a column that the file lacks. */
  private static @Nullable TypeDescription fieldOf(SchemaEvolution mapping, int column) {
    return mapping.getFileType(mapping.getReaderBaseSchema().getChildren().get(column));
  }

  @Override
  public FileSummary summary(Inventory.DataFile file, double share, Meter meter)
      throws IOException, Unavailable {
    FileSummary fileSummary = new FileSummary();
    try (OrcData data = new OrcData(file.status, conf, meter)) {
      long rows = 0;
      for (StripeInformation stripe : data.reader.getStripes()) {
        long count = stripe.getNumberOfRows();
        fileSummary.blocks.add(
            new FileSummary.Block(rows, stripe.getLength(), count, (double) count));
        rows += count;
      }
      SchemaEvolution mapping = data.mapping(optionsFor(this::plainTypeOf));
      ColumnStatistics[] statistics = data.reader.getStatistics();
      for (int column = 0; column < columns.size(); column++) {
        TypeDescription field = fieldOf(mapping, column);
        if (field == null) {
          fileSummary.summaries.put(column, FileSummary.Summary.ofNulls(rows));
        } else if (FileSummary.Summary.survives(field.toString(), columns.get(column).getType())) {
          fileSummary.summaries.put(column, summary(statistics[field.getId()], rows));
        }
      }
    }
    return fileSummary;
  }

  private static FileSummary.Summary summary(ColumnStatistics column, long rows) {
    long nulls = rows - column.getNumberOfValues();
    if (nulls == rows) {
      return FileSummary.Summary.ofNulls(rows);
    }
    double min = Double.NaN;
    double max = Double.NaN;
    if (column instanceof IntegerColumnStatistics) {
      min = (double) ((IntegerColumnStatistics) column).getMinimum();
      max = (double) ((IntegerColumnStatistics) column).getMaximum();
    } else if (column instanceof DoubleColumnStatistics) {
      min = ((DoubleColumnStatistics) column).getMinimum();
      max = ((DoubleColumnStatistics) column).getMaximum();
    } else if (column instanceof DateColumnStatistics) {
      min = (double) ((DateColumnStatistics) column).getMinimumDayOfEpoch();
      max = (double) ((DateColumnStatistics) column).getMaximumDayOfEpoch();
    } else if (column instanceof DecimalColumnStatistics) {
      DecimalColumnStatistics it = (DecimalColumnStatistics) column;
      if (it.getMinimum() != null && it.getMaximum() != null) {
        min = it.getMinimum().doubleValue();
        max = it.getMaximum().doubleValue();
      }
    }
    return new FileSummary.Summary(nulls, min, max, OrcData.stringBytes(column));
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
    try (OrcData data = new OrcData(file.status, conf, meter)) {
      TypeInfo pruned = path.pruned(typeOf(column));
      Reader.Options options =
          optionsFor(it -> it == column ? Optional.of(pruned) : Optional.empty());
      SchemaEvolution mapping = data.mapping(options);
      TypeDescription field = fieldOf(mapping, column);
      if (field == null) {
        spot.repeat(null, cells);
        return;
      }
      int rows =
          data.payFor(
              mapping.getReaderBaseSchema().getChildren().get(column), mapping::getFileType, spot);
      VectorizedRowBatch batch =
          mapping
              .getReaderSchema()
              .createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, rows);
      ColumnBatch wanted =
          new ColumnBatch(
              SchemaEvolution.checkAcidSchema(data.reader.getSchema())
                  ? ((StructColumnVector) batch.cols[batch.cols.length - 1]).fields[column]
                  : batch.cols[column],
              pruned);
      data.visit(spot, options, batch, row -> cells.add(wanted, row));
    }
  }
}
