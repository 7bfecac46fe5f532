package io.propolis.hive.sample;

import io.propolis.api.Estimate;
import io.propolis.engine.stats.Sample;
import io.propolis.hive.stats.Extent;
import io.propolis.hive.stats.SampledColumn;
import io.propolis.hive.stats.Survey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** What one statement learns from the files of one extent. */
final class FileSurvey implements Survey {
  private static final int MOST_FILES = 16;
  private static final int MOST_DELETION_FILES = 4;

  private final Extent extent;
  private final Inventory inventory;
  private final Reading reading;
  private final Rights rights;
  private final Note note;
  private final Estimate counted;
  private final List<Share<Inventory.DataFile>> files;
  private final List<Share<Inventory.DataFile>> deletions;
  private final String key;
  private final String fileSystem;
  private final Map<String, ColumnSample> columns = new HashMap<>();
  private @Nullable Layout layout;
  private boolean compared;
  private Optional<Estimate> recount = Optional.empty();

  FileSurvey(Extent extent, Inventory inventory, Reading reading, Rights rights, Note note) {
    this.extent = extent;
    this.inventory = inventory;
    this.reading = reading;
    this.rights = rights;
    this.note = note;
    counted = extent.countedRows();
    files = Share.pick(inventory.files, Inventory.DataFile::bytes, MOST_FILES);
    deletions = Share.pick(inventory.deletions, Inventory.DataFile::bytes, MOST_DELETION_FILES);
    Table table = extent.table;
    key =
        reading.key(
            inventory.files,
            inventory.deletions,
            inventory.bytes(),
            files.stream().map(it -> it.item.part.name).collect(Collectors.toList()),
            table.getAllCols(),
            table.getSd().getSerdeInfo(),
            String.valueOf(table.getSd().getInputFormat()),
            new TreeMap<>(table.getParameters()));
    fileSystem = FileSampler.fileSystemOf(files.get(0).item.status.getPath());
  }

  /** Returns what identifies these files, and how the table reads them. */
  String key() {
    return key;
  }

  @Override
  public Optional<Estimate> recount() {
    if (!compared) {
      compared = true;
      recount = compareWithMetastore();
    }
    return recount;
  }

  private Optional<Estimate> compareWithMetastore() {
    if (counted.isReal() && inventory.agreesWithMetastore()) {
      return Optional.empty();
    }
    try {
      Estimate rows = layout().rows;
      if (counted.isReal() && Inventory.areClose(rows.value(), counted.value())) {
        return Optional.empty();
      }
      note.recounted(rows, counted.isReal());
      return Optional.of(rows);
    } catch (Unavailable e) {
      return Optional.empty();
    }
  }

  @Override
  public Optional<SampledColumn> column(String name) {
    try {
      return extent.table.isPartitionKey(name)
          ? Optional.empty()
          : Optional.of(columnSample(name).summary);
    } catch (Unavailable e) {
      return Optional.empty();
    }
  }

  @Override
  public Sample sample(RelNode scan) {
    return new RowSample(this, reading, scan);
  }

  Layout layout() throws Unavailable {
    if (layout == null) {
      try {
        rights.checkTable();
        if (!reading.hasAsked(key)) {
          reading.files.spend((long) files.size() + deletions.size());
        }
        layout = reading.get(Layout.class, key, fileSystem, this::outlines);
      } catch (Unavailable e) {
        note.missed(e);
        throw e;
      }
    }
    return layout;
  }

  private Format format() throws Unavailable {
    StorageDescriptor table = extent.table.getSd();
    for (Share<Inventory.DataFile> file : files) {
      StorageDescriptor part = file.item.part.storage;
      if (!Objects.equals(part.getInputFormat(), table.getInputFormat())) {
        throw new Unavailable("its partitions differ in format");
      }
    }
    return Format.of(extent.table, reading.conf);
  }

  private Reading.Read<Layout> outlines() throws Unavailable {
    Format format = format();
    int width = extent.table.getCols().size();
    return bytes -> {
      List<Outline> outlines = new ArrayList<>();
      for (Share<Inventory.DataFile> file : files) {
        outlines.add(format.outline(file.item.status, file.fraction, bytes));
      }
      double deleted = 0;
      double deletionBytes =
          inventory.deletions.stream().mapToDouble(Inventory.DataFile::bytes).sum();
      for (Share<Inventory.DataFile> file : deletions) {
        FileStatus status = file.item.status;
        deleted +=
            format.outline(status, file.fraction, bytes).rows()
                * file.fraction
                * deletionBytes
                / (double) status.getLen();
      }
      Layout found = new Layout(inventory, files, outlines, deleted, format, width);
      if (found.spots.isEmpty()) {
        throw new Unavailable("no rows were found");
      }
      return found;
    };
  }

  ColumnSample columnSample(String name) throws Unavailable {
    ColumnSample column = columns.get(name);
    if (column == null) {
      Layout rows = layout();
      List<FieldSchema> all = extent.table.getAllCols();
      int index =
          IntStream.range(0, all.size())
              .filter(i -> all.get(i).getName().equals(name))
              .findFirst()
              .orElse(-1);
      if (index < 0 || all.get(index).getType().contains("<")) {
        throw new Unavailable("it is no plain column");
      }
      try {
        rights.checkColumn(name);
        column =
            reading.get(
                ColumnSample.class,
                reading.key(key, name),
                fileSystem,
                () -> cells(rows, all.get(index), index));
      } catch (Unavailable e) {
        note.missed(name, e);
        throw e;
      }
      note.sampled(name);
      columns.put(name, column);
    }
    return column;
  }

  private Reading.Read<ColumnSample> cells(Layout rows, FieldSchema column, int index)
      throws Unavailable {
    Format format = format();
    int partitionColumn = index - extent.table.getCols().size();
    String nullName = reading.conf.get("hive.exec.default.partition.name");
    return bytes -> {
      ColumnSample.Builder cells =
          new ColumnSample.Builder(
              rows.design, TypeInfoFactory.getPrimitiveTypeInfo(column.getType()));
      for (Layout.Spot spot : rows.spots) {
        Inventory.DataFile file = files.get(spot.file).item;
        if (partitionColumn < 0) {
          format.read(file.status, spot.block, spot.runs, index, cells, bytes);
        } else {
          String value = file.part.value(partitionColumn);
          Layout.Run.repeat(spot.runs, value.equals(nullName) ? null : value, cells);
        }
      }
      Optional<Outline.Summary> footers =
          rows.outlines.stream()
              .map(outline -> Optional.ofNullable(outline.summaries.get(column.getName())))
              .reduce((a, b) -> a.flatMap(first -> b.map(first::plus)))
              .flatMap(summary -> summary);
      return cells.build(footers, rows.hasAllFiles);
    };
  }
}
