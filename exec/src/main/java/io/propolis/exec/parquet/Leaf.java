package io.propolis.exec.parquet;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.jspecify.annotations.Nullable;

/**
 * Reads one primitive column of a file into a nested vector. The repetition level of each value
 * says at which depth a new entry starts, and its definition level how deep that entry reaches.
 */
final class Leaf {
  final ColumnDescriptor column;

  /** From the table's column down to the leaf. The other arrays have the same indexes. */
  private final Shape[] path;

  private final boolean[] isStruct;
  private final ColumnVector[] vectors;

  /** For an array or map: the place of the one that is being read, and the entries of all. */
  private final int[] current;

  private final int[] entries;

  /** The depth of the array or map that each repetition level continues. */
  private final int[] continued;

  /** The depth from which no earlier leaf has written the NULLs and lengths. */
  private final int firstOwned;

  private final Conversions conversions;
  private @Nullable Values values;
  private @Nullable Pages pages;

  Leaf(ColumnDescriptor column, List<Shape> path, int firstOwned, Conversions conversions) {
    this.column = column;
    this.path = path.toArray(new Shape[0]);
    this.firstOwned = firstOwned;
    this.conversions = conversions;
    isStruct = new boolean[path.size()];
    vectors = new ColumnVector[path.size()];
    current = new int[path.size()];
    entries = new int[path.size()];
    continued = new int[column.getMaxRepetitionLevel() + 1];
    for (int depth = 0; depth < path.size() - 1; depth++) {
      isStruct[depth] = path.get(depth).type instanceof StructTypeInfo;
      if (!isStruct[depth]) {
        continued[path.get(depth).repeated] = depth;
      }
    }
  }

  static ColumnVector partOf(ColumnVector vector, int index) {
    if (vector instanceof MapColumnVector) {
      return index == 0 ? ((MapColumnVector) vector).keys : ((MapColumnVector) vector).values;
    }
    return vector instanceof ListColumnVector
        ? ((ListColumnVector) vector).child
        : ((StructColumnVector) vector).fields[index];
  }

  void start(PageReadStore group) throws IOException, HiveException {
    pages = new Pages(column, group.getPageReader(column), conversions.writer());
    pages.advance();
    values = new Values(column.getPrimitiveType(), path[path.length - 1].type, conversions, pages);
  }

  void read(int rows, ColumnVector root) throws IOException {
    Pages levels = Objects.requireNonNull(pages);
    Values leaves = Objects.requireNonNull(values);
    vectors[0] = root;
    for (int depth = 1; depth < path.length; depth++) {
      vectors[depth] = partOf(vectors[depth - 1], path[depth - 1].parts.indexOf(path[depth]));
    }
    Arrays.fill(entries, 0);
    int row = 0;
    for (; levels.hasValue(); levels.advance()) {
      int repetition = levels.repetition;
      if (repetition == 0 && row == rows) {
        return;
      }
      int definition = levels.definition;
      int place =
          repetition == 0
              ? descend(0, row++, definition)
              : descend(continued[repetition] + 1, addEntry(continued[repetition]), definition);
      if (place >= 0) {
        leaves.read(vectors[path.length - 1], place);
      }
    }
    if (row < rows) {
      throw levels.tooFewRows();
    }
  }

  /** Starts a value, and the first of each of its parts. Returns the leaf's place, or else -1. */
  private int descend(int first, int start, int definition) {
    int place = start;
    int leaf = path.length - 1;
    for (int depth = first; depth < leaf; depth++) {
      if (depth >= firstOwned && definition < path[depth].defined) {
        setNull(vectors[depth], place);
      }
      if (!isStruct[depth]) {
        current[depth] = place;
        if (depth >= firstOwned) {
          ((MultiValuedColumnVector) vectors[depth]).offsets[place] = entries[depth];
          ((MultiValuedColumnVector) vectors[depth]).lengths[place] = 0;
        }
        if (definition <= path[depth].defined) {
          return -1;
        }
        place = addEntry(depth);
      }
    }
    if (definition < path[leaf].defined) {
      setNull(vectors[leaf], place);
      return -1;
    }
    return place;
  }

  /** Returns the place of a further entry in the array or map that is being read. */
  private int addEntry(int depth) {
    int place = entries[depth]++;
    if (depth >= firstOwned) {
      MultiValuedColumnVector many = (MultiValuedColumnVector) vectors[depth];
      many.lengths[current[depth]]++;
      many.childCount = place + 1;
    }
    if (place >= vectors[depth + 1].isNull.length) {
      vectors[depth + 1].ensureSize(place + place / 2 + 1, true);
    }
    return place;
  }

  private static void setNull(ColumnVector vector, int place) {
    vector.isNull[place] = true;
    vector.noNulls = false;
  }
}
