package io.propolis.exec.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;

/** A column that is put together from the levels of its leaves, one leaf after another. */
final class NestedColumn implements Column {
  private final Shape shape;
  private final List<Leaf> leaves = new ArrayList<>();

  NestedColumn(Shape shape, Conversions conversions) {
    this.shape = shape;
    addLeaves(shape, new ArrayList<>(), 0, conversions);
  }

  /** The first leaf below a value writes its NULLs and lengths. */
  private void addLeaves(Shape part, List<Shape> above, int firstOwned, Conversions conversions) {
    List<Shape> path = new ArrayList<>(above);
    path.add(part);
    if (part.leaf != null) {
      leaves.add(new Leaf(part.leaf, path, firstOwned, conversions));
    }
    int before = leaves.size();
    for (Shape child : part.parts) {
      addLeaves(child, path, leaves.size() == before ? firstOwned : path.size(), conversions);
    }
  }

  @Override
  public List<ColumnDescriptor> leaves() {
    return leaves.stream().map(leaf -> leaf.column).collect(Collectors.toList());
  }

  @Override
  public void start(PageReadStore pages) throws IOException, HiveException {
    for (Leaf leaf : leaves) {
      leaf.start(pages);
    }
  }

  @Override
  public void read(int rows, ColumnVector vector) throws IOException {
    for (Leaf leaf : leaves) {
      leaf.read(rows, vector);
    }
    blankUnread(shape, vector);
  }

  private static void blankUnread(Shape part, ColumnVector vector) {
    if (part.isRead()) {
      for (int i = 0; i < part.parts.size(); i++) {
        blankUnread(part.parts.get(i), Leaf.partOf(vector, i));
      }
    } else {
      blank(vector);
    }
  }

  /** Hive's functions read the fields of a NULL struct. */
  private static void blank(ColumnVector vector) {
    vector.isRepeating = true;
    vector.noNulls = false;
    vector.isNull[0] = true;
    if (vector instanceof StructColumnVector) {
      for (ColumnVector field : ((StructColumnVector) vector).fields) {
        blank(field);
      }
    }
  }
}
