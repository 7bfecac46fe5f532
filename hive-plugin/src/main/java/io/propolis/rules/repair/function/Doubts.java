package io.propolis.rules.repair.function;

import io.propolis.exec.repair.Doubt;
import io.propolis.hive.modes.Family;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** The rows of one call on which its vectorized code may be wrong. */
final class Doubts {
  static final Doubts NONE = new Doubts(false, (position, operand) -> null);
  static final Doubts ALL_ROWS = new Doubts(true, NONE.choice);

  final boolean coversAllRows;
  private final Choice choice;

  /** Returns what is doubted of an operand that is no constant, if anything is. */
  interface Choice {
    @Nullable Doubt of(int position, Family operand);
  }

  private Doubts(boolean coversAllRows, Choice choice) {
    this.coversAllRows = coversAllRows;
    this.choice = choice;
  }

  static Doubts by(Choice choice) {
    return new Doubts(false, choice);
  }

  /** Doubts each operand of some types. */
  static Doubts of(Doubt doubt, Family... families) {
    return by((position, operand) -> operand.isIn(families) ? doubt : null);
  }

  static Doubts ofText(Doubt doubt) {
    return of(doubt, Family.STRING, Family.CHAR);
  }

  static Doubts ofFloatingPoint(Doubt doubt) {
    return of(doubt, Family.FLOAT, Family.DOUBLE);
  }

  static Doubts allRowsIf(boolean condition) {
    return condition ? ALL_ROWS : NONE;
  }

  /** Returns one doubt, or null, for each operand that is no constant. */
  @Nullable Doubt[] ofOperands(List<ExprNodeDesc> operands) {
    List<@Nullable Doubt> doubts = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      if (!FlatCall.isConstant(operands.get(i))) {
        doubts.add(choice.of(i, Family.of(operands.get(i))));
      }
    }
    return doubts.toArray(new Doubt[0]);
  }

  boolean isEmptyFor(List<ExprNodeDesc> operands) {
    return !coversAllRows && Arrays.stream(ofOperands(operands)).allMatch(Objects::isNull);
  }
}
