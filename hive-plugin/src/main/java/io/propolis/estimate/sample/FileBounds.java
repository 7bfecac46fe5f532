package io.propolis.estimate.sample;

import io.propolis.estimate.model.TableBounds;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Upper bounds from every file of a partition set: from their footers, and for a small table from
 * all values of a column. Deleted rows count too. What cannot be read, or may not, is unbounded.
 */
final class FileBounds implements TableBounds {
  /** A column of so many rows takes about a tenth of a second to read. */
  private static final int MAX_ROWS_READ = 500_000;

  /**
   * All files with their summaries, once the user has been found to have the right to read them.
   */
  private final class Opened {
    final TableFiles files = new TableFiles(inventory, reading, rights);
    final List<WeightedPick<Inventory.DataFile>> all =
        WeightedPick.pick(inventory.files, Inventory.DataFile::bytes, inventory.files.size());
    final List<FileSummary> summaries;

    Opened() throws Unavailable {
      if (all.size() > FileSample.MAX_FILES
          && !(files.format.isColumnar() && reading.files.canSpare(all.size()))) {
        throw new Unavailable("it has too many files");
      }
      summaries = files.summaries(all);
    }

    ReadBudget.Read<Census> census(int index) {
      TableFiles.Column column = files.new Column(index);
      List<SampledRanges.Spot> spots = new ArrayList<>();
      for (int file = 0; file < all.size(); file++) {
        for (FileSummary.Block block : summaries.get(file).blocks) {
          SampledRanges.Spot spot = new SampledRanges.Spot(file, block);
          spot.runs.add(new SampledRanges.Run(0, (int) block.rows));
          spots.add(spot);
        }
      }
      spots.removeIf(spot -> spot.rows() == 0);
      return meter -> {
        Census.Builder values = new Census.Builder();
        column.read(all, spots, new BitSet(), meter, values::add);
        return values.build();
      };
    }
  }

  private final Inventory inventory;
  private final ReadBudget reading;
  private final Rights rights;
  private boolean tried;
  private @Nullable Opened opened;

  /** Takes an inventory of all partitions, which has files. */
  FileBounds(Inventory inventory, ReadBudget reading, Rights rights) {
    this.inventory = inventory;
    this.reading = reading;
    this.rights = rights;
  }

  private Optional<Opened> open() {
    if (!tried) {
      tried = true;
      try {
        opened = new Opened();
      } catch (Unavailable e) {
        opened = null;
      }
    }
    return Optional.ofNullable(opened).filter(it -> it.summaries.stream().allMatch(o -> o.exact));
  }

  @Override
  public double rows() {
    return open()
        .map(it -> it.summaries.stream().mapToDouble(FileSummary::rows).sum())
        .orElse(UNBOUNDED);
  }

  @Override
  public double bytes(String column) {
    return summary(column)
        .map(it -> it.bytes)
        .filter(Double::isFinite)
        .orElseGet(() -> counted(column, it -> it.totalBytes));
  }

  @Override
  public double longest(String column) {
    return counted(column, it -> it.longest);
  }

  @Override
  public double repeats(String column) {
    return counted(column, it -> it.repeats);
  }

  @Override
  public double span(String column) {
    // A double holds a large BIGINT only roughly.
    return summary(column)
        .map(it -> it.max - it.min + Math.ulp(it.max) + Math.ulp(it.min))
        .filter(it -> it >= 0)
        .orElse(UNBOUNDED);
  }

  private Optional<FileSummary.Summary> summary(String column) {
    Opened table = open().orElse(null);
    try {
      return table == null
          ? Optional.empty()
          : FileSummary.summaryOf(table.summaries, table.files.column(column));
    } catch (Unavailable e) {
      return Optional.empty();
    }
  }

  private double counted(String column, ToDoubleFunction<Census> measure) {
    Opened table = open().orElse(null);
    if (table == null || rows() > MAX_ROWS_READ) {
      return UNBOUNDED;
    }
    try {
      int index = table.files.columnToRead(FieldPath.of(column));
      return measure.applyAsDouble(
          reading.get(
              Census.class,
              reading.key("census", table.files.keysOf(inventory.files), column),
              table.files.fileSystem,
              () -> table.census(index)));
    } catch (Unavailable e) {
      return UNBOUNDED;
    }
  }
}
