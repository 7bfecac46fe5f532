package io.propolis.exec.nested;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFJSONTuple;

/**
 * Computes {@code json_tuple}. A verbatim value is a range of its document. Hive's function gets
 * the other members that are wanted, or all of a document that {@link JsonMembers} gives up on.
 */
final class JsonTuple extends TextParts {
  private static final byte[] OPEN = {'{'};
  private static final byte[] COMMA = {','};
  private static final byte[] CLOSE = {'}'};

  private final JsonMembers found;

  JsonTuple(List<String> names) throws HiveException {
    super(new GenericUDTFJSONTuple(), names);
    found = new JsonMembers(names);
  }

  @Override
  void cut(byte[] data, int start, int length, BytesColumnVector[] outputs, int row)
      throws HiveException {
    if (!found.scan(data, start, length)) {
      super.cut(data, start, length, outputs, row);
      return;
    }
    convertOthers(data);
    for (int i = 0; i < outputs.length; i++) {
      if (found.members[i] == JsonMembers.ABSENT) {
        setNull(outputs[i], row);
      } else if (found.isVerbatim[i]) {
        int quote = data[found.values[i]] == '"' ? 1 : 0;
        outputs[i].setRef(
            row, data, found.values[i] + quote, found.ends[i] - found.values[i] - 2 * quote);
      } else {
        copyPart(i, outputs[i], row);
      }
    }
  }

  private void convertOthers(byte[] data) throws HiveException {
    boolean hasOthers = false;
    for (int i = 0; i < found.members.length; i++) {
      if (found.members[i] != JsonMembers.ABSENT && !found.isVerbatim[i]) {
        if (hasOthers) {
          text.append(COMMA, 0, 1);
        } else {
          text.set(OPEN);
        }
        text.append(data, found.members[i], found.ends[i] - found.members[i]);
        hasOthers = true;
      }
    }
    if (hasOthers) {
      text.append(CLOSE, 0, 1);
      callFunction();
    }
  }
}
