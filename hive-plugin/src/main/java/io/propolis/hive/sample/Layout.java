package io.propolis.hive.sample;

import io.propolis.api.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of an extent make its sample. They lie in runs, spread evenly over blocks that are
 * spread evenly over files. Every column is read at the same rows, whenever it is first needed.
 */
final class Layout implements Reading.Weighed {
  static final int RUNS = 64;

  /** The rows whose values are counted. A table this small is read whole. */
  static final int ROWS = 81_920;

  /** The rows among them whose values are kept, for expressions. */
  static final int KEPT_ROWS = 16_384;

  private static final int FEWEST_BLOCKS = 4;
  private static final int MOST_BLOCKS = 16;

  /** Fewer blocks are read where an average column of them would come to more. */
  private static final double COLUMN_BYTES = 16 << 20;

  /** Neighbouring rows of one block. */
  static final class Run {
    final long firstRow;
    final int rows;

    Run(long firstRow, int rows) {
      this.firstRow = firstRow;
      this.rows = rows;
    }

    /** Gives each row the same value: its partition's, or NULL in a column that a file lacks. */
    static void repeat(List<Run> runs, @Nullable String value, Format.Cells cells) {
      for (int left = runs.stream().mapToInt(run -> run.rows).sum(); left > 0; left--) {
        cells.add(value, PrimitiveObjectInspectorFactory.javaStringObjectInspector);
      }
    }
  }

  /** A block, by the position of its file among the picked ones, and the runs in it. */
  static final class Spot {
    final int file;
    final Outline.Block block;
    final List<Run> runs = new ArrayList<>();

    Spot(int file, Outline.Block block) {
      this.file = file;
      this.block = block;
    }
  }

  final List<Spot> spots = new ArrayList<>();
  final List<Outline> outlines;

  /** Of the whole extent. */
  final Estimate rows;

  /** Whether {@link #outlines} are those of all its files. */
  final boolean hasAllFiles;

  final Design design;

  /**
   * Takes some of an inventory's files with their outlines, and the rows that the extent has
   * deleted.
   */
  Layout(
      Inventory inventory,
      List<Share<Inventory.DataFile>> files,
      List<Outline> outlines,
      double deleted,
      Format format,
      int columns) {
    this.outlines = outlines;
    hasAllFiles = inventory.complete && files.size() == inventory.files.size();
    Estimate stored = count(inventory, files);
    rows = stored.map(n -> Math.max(1, n - deleted));
    List<Share<Spot>> all = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      Inventory.DataFile it = files.get(file).item;
      double rowsEach = files.get(file).fraction / (double) it.status.getLen();
      for (Outline.Block block : outlines.get(file).blocks) {
        if (block.rows > 0) {
          all.add(new Share<>(new Spot(file, block), rowsEach * block.weight));
        }
      }
    }
    double blockBytes =
        all.stream().mapToDouble(it -> (double) it.item.block.bytes).average().orElse(1);
    int most =
        format.isColumnar()
            ? (int)
                Math.max(FEWEST_BLOCKS, Math.min(MOST_BLOCKS, COLUMN_BYTES * columns / blockBytes))
            : all.size();
    // A fixed seed: the same files give the same sample.
    Random random = new Random(0);
    for (Share<Share<Spot>> picked : Share.pick(all, it -> it.fraction, most)) {
      placeRuns(picked.item.item, picked.fraction, stored.value() <= ROWS, random);
      spots.add(picked.item.item);
    }
    design = design(inventory, files, spots.size() < all.size(), stored.value());
  }

  private Estimate count(Inventory inventory, List<Share<Inventory.DataFile>> files) {
    if (hasAllFiles && outlines.stream().allMatch(Outline::isExact)) {
      return Estimate.real(outlines.stream().mapToDouble(Outline::rows).sum());
    }
    double perByte = 0;
    for (int i = 0; i < files.size(); i++) {
      perByte +=
          files.get(i).fraction
              * outlines.get(i).rows()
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
  private Design design(
      Inventory inventory,
      List<Share<Inventory.DataFile>> files,
      boolean skipsBlocks,
      double stored) {
    List<Object> units = new ArrayList<>();
    List<Integer> clusters = new ArrayList<>();
    List<Integer> lengths = new ArrayList<>();
    double covered = 0;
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
                : outlines.get(spot.file).rows() * bytes / (double) file.status.getLen();
      }
      for (Run run : spot.runs) {
        clusters.add(units.indexOf(unit));
        lengths.add(run.rows);
      }
    }
    return new Design(
        lengths, clusters, units.contains(this) ? stored : covered, stored, KEPT_ROWS);
  }

  @Override
  public long bytes() {
    return design.bytes()
        + 100
            * outlines.stream()
                .mapToLong(it -> (long) it.blocks.size() + it.summaries.size())
                .sum();
  }
}
