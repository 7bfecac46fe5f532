package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a partition set make its sample. They lie in runs, spread evenly over blocks that
 * are spread evenly over files. Every column is read at the same rows, whenever it is first needed.
 */
final class SampledRanges implements ReadBudget.Weighed {
  static final int RUNS = 64;

  /** The rows whose values are counted. A table this small is read whole. */
  static final int ROWS = 81_920;

  /** The rows among them whose values are kept, for expressions. */
  static final int KEPT_ROWS = 16_384;

  private static final int MIN_BLOCKS = 4;
  private static final int MAX_BLOCKS = 16;

  /** Fewer blocks are read where an average column of them would come to more. */
  private static final double COLUMN_BYTES = 16 << 20;

  /** So are they in a wide table: each read parses a footer that describes every column. */
  private static final int FOOTER_COLUMNS = 4000;

  /** Neighbouring rows of one block. */
  static final class Run {
    final long firstRow;
    final int rows;

    Run(long firstRow, int rows) {
      this.firstRow = firstRow;
      this.rows = rows;
    }
  }

  /** A block, by the position of its file among the picked ones, and the runs in it. */
  static final class Spot {
    final int file;
    final FileSummary.Block block;
    final List<Run> runs = new ArrayList<>();

    Spot(int file, FileSummary.Block block) {
      this.file = file;
      this.block = block;
    }

    int rows() {
      return runs.stream().mapToInt(run -> run.rows).sum();
    }

    /** Counts the rows that a reader passes over, if its index has an entry every so many, or 0. */
    long rowsSkipped(int stride) {
      long skipped = 0;
      long next = 0;
      for (Run run : runs) {
        skipped += stride > 0 && run.firstRow > next ? run.firstRow % stride : run.firstRow - next;
        next = run.firstRow + run.rows;
      }
      return skipped;
    }

    /** Gives each row the same value: its partition's, or NULL in a column that a file lacks. */
    void repeat(@Nullable String value, Format.Cells cells) throws Unavailable {
      for (int left = rows(); left > 0; left--) {
        cells.add(value, PrimitiveObjectInspectorFactory.javaStringObjectInspector);
      }
    }
  }

  /** Finds the rows of some spots that the statement's snapshot hides. */
  interface Snapshot {
    HiddenRows among(List<Spot> spots) throws IOException, Unavailable;
  }

  final List<Spot> spots = new ArrayList<>();

  /** The positions among the spots' rows that are no part of the sample. */
  final BitSet hidden;

  /** Of the whole partition set. */
  final Estimate rows;

  /** Whether the spots were drawn from all its files. */
  final boolean hasAllFiles;

  /** Whether its rows were counted, and not inferred from some. */
  final boolean isExact;

  final SamplingDesign design;

  /** Takes some of a table's files, with their summaries. */
  SampledRanges(
      TableFiles table,
      List<WeightedPick<Inventory.DataFile>> files,
      List<FileSummary> summaries,
      Snapshot snapshot)
      throws IOException, Unavailable {
    Inventory inventory = table.inventory;
    hasAllFiles = inventory.complete && files.size() == inventory.files.size();
    isExact = hasAllFiles && summaries.stream().allMatch(summary -> summary.exact);
    Estimate stored = count(inventory, files, summaries);
    List<WeightedPick<Spot>> all = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      Inventory.DataFile it = files.get(file).item;
      double rowsEach = files.get(file).fraction / (double) it.status.getLen();
      for (FileSummary.Block block : summaries.get(file).blocks) {
        if (block.rows > 0) {
          all.add(new WeightedPick<>(new Spot(file, block), rowsEach * block.weight));
        }
      }
    }
    double blockBytes =
        all.stream().mapToDouble(it -> (double) it.item.block.bytes).average().orElse(1);
    int columns = table.width;
    double affordable =
        Math.min(COLUMN_BYTES * columns / blockBytes, (double) FOOTER_COLUMNS / columns);
    int most =
        table.format.isColumnar()
            ? (int) Math.max(MIN_BLOCKS, Math.min(MAX_BLOCKS, affordable))
            : all.size();
    // A fixed seed: the same files give the same sample.
    Random random = new Random(0);
    for (WeightedPick<WeightedPick<Spot>> picked :
        WeightedPick.pick(all, it -> it.fraction, most)) {
      placeRuns(picked.item.item, picked.fraction, stored.value() <= ROWS, random);
      spots.add(picked.item.item);
    }
    HiddenRows found = snapshot.among(spots);
    hidden = found.sampled;
    int drawn = spots.stream().mapToInt(Spot::rows).sum();
    if (hidden.cardinality() == drawn) {
      throw new Unavailable("no rows were found");
    }
    // Taken from a rough count, the deletes could leave nothing of a large table.
    double shown = 1 - (double) hidden.cardinality() / drawn;
    rows = isExact ? stored.map(n -> Math.max(1, n - found.deleted)) : stored.map(n -> n * shown);
    design = design(inventory, files, summaries, spots.size() < all.size(), stored.value());
  }

  private Estimate count(
      Inventory inventory,
      List<WeightedPick<Inventory.DataFile>> files,
      List<FileSummary> summaries) {
    if (isExact) {
      return Estimate.real(summaries.stream().mapToDouble(FileSummary::rows).sum());
    }
    double perByte = 0;
    for (int i = 0; i < files.size(); i++) {
      perByte +=
          files.get(i).fraction
              * summaries.get(i).rows()
              / (double) files.get(i).item.status.getLen();
    }
    return inventory.bytes().times(Estimate.between(0.9 * perByte, perByte, 1.1 * perByte));
  }

  /** Each run lies at a random place in its part of the block, so that no period can fool it. */
  private static void placeRuns(Spot spot, double share, boolean whole, Random random) {
    long count = Math.max(1, Math.min(spot.block.rows, Math.round(RUNS * share)));
    for (long i = 0; i < count; i++) {
      long from = spot.block.rows * i / count;
      long room = spot.block.rows * (i + 1) / count - from;
      long rows = whole ? room : Math.min(room, (long) Math.ceil(ROWS * share / (double) count));
      spot.runs.add(
          new Run(from + (long) (random.nextDouble() * (double) (room - rows)), (int) rows));
    }
  }

  /** The clusters are the largest units of which only some are sampled. */
  private SamplingDesign design(
      Inventory inventory,
      List<WeightedPick<Inventory.DataFile>> files,
      List<FileSummary> summaries,
      boolean skipsBlocks,
      double stored) {
    List<Object> units = new ArrayList<>();
    List<Integer> clusters = new ArrayList<>();
    List<Integer> lengths = new ArrayList<>();
    double covered = 0;
    int position = 0;
    for (Spot spot : spots) {
      Inventory.DataFile file = files.get(spot.file).item;
      Object unit =
          !inventory.complete ? file.part : !hasAllFiles ? file : skipsBlocks ? spot : this;
      if (!units.contains(unit)) {
        units.add(unit);
        double bytes =
            inventory.files.stream()
                .filter(other -> other.equals(unit) || other.part.equals(unit))
                .mapToDouble(other -> (double) other.status.getLen())
                .sum();
        covered +=
            unit.equals(spot)
                ? spot.block.weight
                : summaries.get(spot.file).rows() * bytes / (double) file.status.getLen();
      }
      for (Run run : spot.runs) {
        clusters.add(units.indexOf(unit));
        lengths.add(run.rows - hidden.get(position, position + run.rows).cardinality());
        position += run.rows;
      }
    }
    double share = units.contains(this) ? 1 : covered / stored;
    return new SamplingDesign(lengths, clusters, share * rows.value(), rows.value(), KEPT_ROWS);
  }

  @Override
  public long bytes() {
    return design.bytes() + hidden.size() / Byte.SIZE;
  }
}
