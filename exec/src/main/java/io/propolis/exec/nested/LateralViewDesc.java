package io.propolis.exec.nested;

import io.propolis.exec.operator.OwnDesc;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.signature.Signature;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFParseUrlTuple;
import org.jspecify.annotations.Nullable;

/** What a lateral view knows. Its output is the carried columns, and then the function's. */
@Explain(
    displayName = "Propolis Lateral View Operator",
    explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
@SuppressWarnings("serial") // Kryo writes plans, and Java never does.
public final class LateralViewDesc extends OwnDesc {
  /** An argument that is always NULL, in place of its column. */
  public static final int NULL = -1;

  /** What each row of the function is. */
  public enum Kind {
    /** An element of an array. */
    ELEMENTS,
    /** The same, after its position. */
    NUMBERED_ELEMENTS,
    /** The fields of such an element. */
    FIELDS,
    /** A key of a map, and its value. */
    ENTRIES,
    /** The next few arguments. */
    CELLS,
    /** The named members of a JSON object. */
    JSON_MEMBERS,
    /** The named parts of a URL. */
    URL_PARTS
  }

  public Kind kind = Kind.ELEMENTS;

  /** The name that the query calls. */
  public String function = "";

  /** Whether an input row for which the function gives none comes out once, with NULLs. */
  public boolean isOuter;

  /** The input columns that each output row repeats. */
  public int[] carried = new int[0];

  /** The input columns that the function takes. */
  public int[] arguments = new int[0];

  /** The members or parts that are wanted. */
  public List<String> names = new ArrayList<>();

  Generator newGenerator() throws HiveException {
    switch (kind) {
      case ENTRIES:
        return new Entries();
      case CELLS:
        return new Cells(outputTypes.size() - carried.length);
      case JSON_MEMBERS:
        return new JsonTuple(names);
      case URL_PARTS:
        return new TextParts(new GenericUDTFParseUrlTuple(), names);
      default:
        return new Elements(kind);
    }
  }

  @Signature
  @Explain(
      displayName = "function name",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public String getFunction() {
    return function;
  }

  @Signature
  @Explain(displayName = "outer lateral view")
  public @Nullable String getOuter() {
    return isOuter ? "true" : null;
  }
}
