package io.propolis.exec.function;

import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** All that a {@link Shortcut} is made from. */
final class Call {
  final List<Operand> operands;
  final Configuration conf;
  final JsonDocuments documents;

  Call(List<Operand> operands, Configuration conf, JsonDocuments documents) {
    this.operands = operands;
    this.conf = conf;
    this.documents = documents;
  }

  Operand get(int position) {
    return operands.get(position);
  }

  /** Returns whether it has just one operand of each of these kinds. */
  boolean takes(Kind... kinds) {
    boolean fits = operands.size() == kinds.length;
    for (int i = 0; fits && i < kinds.length; i++) {
      fits = get(i).is(kinds[i]);
    }
    return fits;
  }
}
