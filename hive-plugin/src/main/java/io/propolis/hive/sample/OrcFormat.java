package io.propolis.hive.sample;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.Reader;
import org.apache.hadoop.hive.ql.io.orc.RecordReader;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.DateColumnStatistics;
import org.apache.orc.DecimalColumnStatistics;
import org.apache.orc.DoubleColumnStatistics;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.RecordReaderImpl;

/** ORC files, with or without the wrapping of an ACID table. */
final class OrcFormat implements Format {
  private static final String ACID_ROW = "row";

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

  private Reader open(FileStatus file, Allowance bytes) throws IOException, Unavailable {
    bytes.spend(FOOTER_BYTES);
    return OrcFile.createReader(
        file.getPath(), OrcFile.readerOptions(conf).maxLength(file.getLen()));
  }

  @Override
  public Outline outline(FileStatus file, double share, Allowance bytes)
      throws IOException, Unavailable {
    Outline outline = new Outline();
    try (Reader reader = open(file, bytes)) {
      long firstRow = 0;
      for (StripeInformation stripe : reader.getStripes()) {
        long rows = stripe.getNumberOfRows();
        outline.blocks.add(new Outline.Block(firstRow, stripe.getLength(), rows, (double) rows));
        firstRow += rows;
      }
      TypeDescription row = rowOf(reader.getSchema());
      ColumnStatistics[] statistics = reader.getStatistics();
      for (int column = 0; column < columns.size(); column++) {
        int field = fieldOf(row, column);
        outline.summaries.put(
            columns.get(column).getName(),
            field < 0
                ? Outline.Summary.ofNulls(firstRow)
                : summary(statistics[row.getChildren().get(field).getId()], firstRow));
      }
    }
    return outline;
  }

  private static Outline.Summary summary(ColumnStatistics column, long rows) {
    long nulls = rows - column.getNumberOfValues();
    if (nulls == rows) {
      return Outline.Summary.ofNulls(rows);
    }
    if (column instanceof IntegerColumnStatistics) {
      IntegerColumnStatistics it = (IntegerColumnStatistics) column;
      return new Outline.Summary(nulls, (double) it.getMinimum(), (double) it.getMaximum());
    }
    if (column instanceof DoubleColumnStatistics) {
      DoubleColumnStatistics it = (DoubleColumnStatistics) column;
      return new Outline.Summary(nulls, it.getMinimum(), it.getMaximum());
    }
    if (column instanceof DateColumnStatistics) {
      DateColumnStatistics it = (DateColumnStatistics) column;
      return new Outline.Summary(
          nulls, (double) it.getMinimumDayOfEpoch(), (double) it.getMaximumDayOfEpoch());
    }
    if (column instanceof DecimalColumnStatistics) {
      DecimalColumnStatistics it = (DecimalColumnStatistics) column;
      if (it.getMinimum() != null && it.getMaximum() != null) {
        return new Outline.Summary(
            nulls, it.getMinimum().doubleValue(), it.getMaximum().doubleValue());
      }
    }
    return new Outline.Summary(nulls, Double.NaN, Double.NaN);
  }

  private static boolean isAcid(TypeDescription file) {
    return file.getFieldNames().contains("originalTransaction")
        && file.getFieldNames().contains(ACID_ROW);
  }

  private static TypeDescription rowOf(TypeDescription file) {
    return isAcid(file) ? file.getChildren().get(file.getFieldNames().indexOf(ACID_ROW)) : file;
  }

  /** Older writers name no columns. Returns -1 for one that was added to the table later. */
  private int fieldOf(TypeDescription row, int column) {
    List<String> names = row.getFieldNames();
    if (names.stream().allMatch(name -> name.startsWith("_col"))) {
      return column < names.size() ? column : -1;
    }
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).equalsIgnoreCase(columns.get(column).getName()))
        .findFirst()
        .orElse(-1);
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
    try (Reader reader = open(file, bytes)) {
      TypeDescription schema = reader.getSchema();
      TypeDescription row = rowOf(schema);
      int field = fieldOf(row, column);
      if (field < 0) {
        Layout.Run.repeat(runs, null, cells);
        return;
      }
      int id = row.getChildren().get(field).getId();
      boolean[] included = new boolean[schema.getMaximumId() + 1];
      included[0] = true;
      included[row.getId()] = true;
      included[id] = true;
      StripeInformation stripe = stripeAt(reader, block.start);
      bytes.spend(bytesOf(reader, stripe, id));
      StructObjectInspector outer = (StructObjectInspector) reader.getObjectInspector();
      StructField wrapper = isAcid(schema) ? outer.getStructFieldRef(ACID_ROW) : null;
      StructObjectInspector inner =
          wrapper == null ? outer : (StructObjectInspector) wrapper.getFieldObjectInspector();
      StructField wanted = inner.getAllStructFieldRefs().get(field);
      try (RecordReader rows =
          reader.rowsOptions(
              reader.options().include(included).range(stripe.getOffset(), stripe.getLength()))) {
        Object record = null;
        long next = 0;
        for (Layout.Run run : runs) {
          if (run.firstRow > next) {
            rows.seekToRow(block.start + run.firstRow);
          }
          next = run.firstRow + run.rows;
          for (int i = 0; i < run.rows; i++) {
            record = rows.next(record);
            Object values = wrapper == null ? record : outer.getStructFieldData(record, wrapper);
            cells.add(inner.getStructFieldData(values, wanted), wanted.getFieldObjectInspector());
          }
        }
      }
    }
  }

  private static StripeInformation stripeAt(Reader reader, long firstRow) throws Unavailable {
    long row = 0;
    for (StripeInformation stripe : reader.getStripes()) {
      if (row == firstRow && stripe.getNumberOfRows() > 0) {
        return stripe;
      }
      row += stripe.getNumberOfRows();
    }
    throw new Unavailable("a file has changed");
  }

  /** ORC reads a column of a stripe whole, however few of its rows are wanted. */
  private static long bytesOf(Reader reader, StripeInformation stripe, int id) throws IOException {
    try (RecordReader none = reader.rowsOptions(reader.options().range(0, 0))) {
      return ((RecordReaderImpl) none)
          .readStripeFooter(stripe).getStreamsList().stream()
              .filter(stream -> stream.getColumn() == id)
              .mapToLong(stream -> stream.getLength())
              .sum();
    }
  }
}
