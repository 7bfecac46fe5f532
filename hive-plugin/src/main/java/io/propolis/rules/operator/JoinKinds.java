package io.propolis.rules.operator;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import io.propolis.exec.join.JoinKind;
import java.util.Optional;

/** Reads the kind of one of Hive's joins. */
final class JoinKinds {
  private JoinKinds() {}

  /** Finds none unless it has two inputs, in their own order. */
  static Optional<JoinKind> of(JoinDesc join) {
    JoinCondDesc[] conditions = join.getConds();
    if (conditions.length != 1
        || conditions[0].getLeft() != 0
        || !Arrays.equals(join.getTagOrder(), new Byte[] {0, 1})) {
      return Optional.empty();
    }
    switch (conditions[0].getType()) {
      case JoinDesc.INNER_JOIN:
        return Optional.of(JoinKind.INNER);
      case JoinDesc.LEFT_OUTER_JOIN:
        return Optional.of(JoinKind.LEFT);
      case JoinDesc.RIGHT_OUTER_JOIN:
        return Optional.of(JoinKind.RIGHT);
      case JoinDesc.FULL_OUTER_JOIN:
        return Optional.of(JoinKind.FULL);
      case JoinDesc.LEFT_SEMI_JOIN:
        return Optional.of(JoinKind.SEMI);
      case JoinDesc.ANTI_JOIN:
        return Optional.of(JoinKind.ANTI);
      default:
        return Optional.empty();
    }
  }
}
