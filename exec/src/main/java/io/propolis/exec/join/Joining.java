package io.propolis.exec.join;

import io.propolis.exec.column.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** One join, as a plan carries it to the tasks. It returns the left columns, then the right. */
public final class Joining {
  /** One of the two inputs. */
  public static final class Side {
    /** Its columns, the keys first. */
    public List<TypeInfo> types = new ArrayList<>();

    /** Those that the join returns. */
    public int[] outputs = {};

    /** Whether it stays in its task, where vectorized numbers may exceed their types. */
    public boolean isStreamed;

    /** Whether a sender may drop repeated rows, as for the right side of a semi join. */
    public boolean isSet;
  }

  public JoinKind kind = JoinKind.INNER;
  public Side[] sides = {new Side(), new Side()};

  /** For each key, whether NULL matches NULL. */
  public boolean[] nullSafe = {};

  public int buckets = 1;

  /** Whether a later operator needs all rows of a key in one bucket, those of NULL too. */
  public boolean keepsNullsTogether;

  public List<TypeInfo> keyTypes(int side) {
    return sides[side].types.subList(0, nullSafe.length);
  }

  /** Returns the columns that it returns. */
  public Columns outputs() {
    Columns columns = new Columns();
    for (Side side : sides) {
      Arrays.stream(side.outputs).forEach(it -> columns.add(storedType(side, it), false));
    }
    return columns;
  }

  /** Only a shuffle cuts a number to its type. */
  static TypeInfo storedType(Side side, int column) {
    TypeInfo type = side.types.get(column);
    switch (side.isStreamed ? type.getTypeName() : "") {
      case "tinyint":
      case "smallint":
      case "int":
        return TypeInfoFactory.longTypeInfo;
      case "float":
        return TypeInfoFactory.doubleTypeInfo;
      default:
        return type;
    }
  }
}
