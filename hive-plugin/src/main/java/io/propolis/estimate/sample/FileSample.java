package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import io.propolis.estimate.metastore.SampledColumn;
import io.propolis.estimate.metastore.TableSample;
import io.propolis.estimate.model.Effort;
import io.propolis.estimate.model.Sample;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import org.jspecify.annotations.Nullable;

/** What one statement learns from a sample of the files of one partition set. */
final class FileSample implements TableSample {
  static final int MAX_FILES = 16;

  /** The sampled files, once the user has been found to have the right to read them. */
  private final class Opened {
    final TableFiles files = new TableFiles(inventory, reading, rights);
    final List<WeightedPick<Inventory.DataFile>> picked =
        WeightedPick.pick(inventory.files, Inventory.DataFile::bytes, MAX_FILES);
    final List<FileSummary> summaries = files.summaries(picked);
    final String key;
    final SampledRanges ranges;

    Opened() throws Unavailable {
      if (!reading.files.canSpare(inventory.deletions.size())) {
        throw new Unavailable("it has too many delete files");
      }
      key =
          reading.key(
              inventory,
              files.keysOf(WeightedPick.items(picked)),
              files.keysOf(inventory.deletions));
      ranges = reading.get(SampledRanges.class, key, files.fileSystem, () -> this::chooseRanges);
    }

    private SampledRanges chooseRanges(Meter meter) throws Exception {
      ValidWriteIdList snapshot = files.isFullAcid ? inventory.snapshot : null;
      return new SampledRanges(
          files,
          picked,
          summaries,
          spots ->
              snapshot == null || inventory.showsAllRows
                  ? new HiddenRows()
                  : HiddenRows.find(
                      spots, picked, inventory.deletions, snapshot, files.job, meter));
    }

    ReadBudget.Read<ColumnSample> cells(int index, FieldPath path) {
      TableFiles.Column column = files.new Column(index, path);
      return meter -> {
        ColumnSample.Builder cells = new ColumnSample.Builder(ranges.design, column.type);
        column.read(picked, ranges.spots, ranges.hidden, meter, cells);
        // Footers count the deleted rows too, and are summed up for whole columns only.
        return cells.build(
            FileSummary.summaryOf(summaries, index)
                .filter(unused -> inventory.showsAllRows && path.steps.isEmpty()),
            ranges.hasAllFiles);
      };
    }
  }

  private final Inventory inventory;
  private final ReadBudget reading;
  private final Rights rights;
  private final Note note;
  private final Effort effort;
  private final Map<List<String>, ColumnSample> columns = new HashMap<>();
  private @Nullable Opened opened;
  private @Nullable Unavailable refusal;
  private boolean compared;
  private Optional<Estimate> recount = Optional.empty();

  FileSample(Inventory inventory, ReadBudget reading, Rights rights, Note note, Effort effort) {
    this.effort = effort;
    this.inventory = inventory;
    this.reading = reading;
    this.rights = rights;
    this.note = note;
  }

  private Opened open() throws Unavailable {
    if (refusal != null) {
      throw refusal;
    }
    if (opened == null) {
      try {
        opened = new Opened();
      } catch (Unavailable e) {
        refusal = e;
        note.missed(e);
        throw e;
      }
    }
    return opened;
  }

  /** Returns what identifies these files, and how the statement reads them. */
  String key() throws Unavailable {
    return open().key;
  }

  SampledRanges ranges() throws Unavailable {
    return open().ranges;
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
    Estimate counted = inventory.partitionSet.countedRows();
    if (counted.isReal() && inventory.agreesWithMetastore()) {
      return Optional.empty();
    }
    try {
      Estimate rows = ranges().rows;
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
  public Effort effort() {
    return recount().isPresent() ? Effort.ALL : effort;
  }

  @Override
  public boolean countsAllFiles() {
    try {
      return ranges().isExact;
    } catch (Unavailable e) {
      return false;
    }
  }

  @Override
  public Optional<SampledColumn> column(String name) {
    try {
      return inventory.partitionSet.table.isPartitionKey(name)
          ? Optional.empty()
          : Optional.of(columnSample(FieldPath.of(name)).summary);
    } catch (Unavailable e) {
      return Optional.empty();
    }
  }

  @Override
  public Sample sample(RelNode scan) {
    return new RowSample(this, reading, scan);
  }

  ColumnSample columnSample(FieldPath path) throws Unavailable {
    ColumnSample column = columns.get(path.parts());
    if (column == null) {
      Opened sample = open();
      try {
        int index = sample.files.columnToRead(path);
        column =
            reading.get(
                ColumnSample.class,
                reading.key(sample.key, reading.key(path.parts().toArray())),
                sample.files.fileSystem,
                () -> sample.cells(index, path));
      } catch (Unavailable e) {
        note.missed(path.label, e);
        throw e;
      }
      note.sampled(path.label);
      columns.put(path.parts(), column);
    }
    return column;
  }
}
