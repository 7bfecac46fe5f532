package io.propolis.rules.repair.function;

import io.propolis.exec.repair.TextDoubt;
import io.propolis.hive.modes.Family;
import io.propolis.hive.modes.FunctionCall;
import org.apache.commons.lang3.StringUtils;

/**
 * Has vectorized functions read text as row mode does. They have parsers and matchers of their own,
 * which are right for plain text: LIKE stops at a line break, {@code CAST(' 12' AS INT)} is NULL,
 * and {@code month('007')} is whatever bytes follow in the batch.
 *
 * <p>They also misread an escaped {@code _} in LIKE, take {@code '1-2'} for the DOUBLE 1.0, fail in
 * {@code CAST … FORMAT} where row mode gives NULL, return other rows' bytes for a negative length
 * in {@code substr}, and let {@code rtrim} cut a character in half.
 */
public final class RepairVectorizedText extends CheckingRepair {
  public RepairVectorizedText() {
    super("Has vectorized LIKE, casts and date functions read text as row mode does");
  }

  @Override
  Doubts doubts(FunctionCall call) {
    if (!call.hasOperand(Family.STRING) && !call.hasOperand(Family.CHAR)) {
      return Doubts.NONE;
    }
    switch (call.name()) {
      case "Like":
        return call.constantText(1).map(RepairVectorizedText::ofPattern).orElse(Doubts.NONE);
      case "Substr":
        return Doubts.allRowsIf(
            call.operands.size() == 3
                && call.constantText(2).filter(it -> it.startsWith("-")).isPresent());
      case "Trim":
      case "LTrim":
      case "RTrim":
        return call.operands.size() > 1
                && call.constantText(1).filter(it -> !StringUtils.isAsciiPrintable(it)).isPresent()
            ? Doubts.ofText(TextDoubt.NOT_ASCII)
            : Doubts.NONE;
      case "ToByte":
      case "ToShort":
      case "ToInteger":
      case "ToLong":
        return Doubts.ofText(TextDoubt.PADDED);
      case "ToDouble":
        return Doubts.ofText(TextDoubt.ODD_NUMBER);
      case "Between":
        return call.operands.stream().anyMatch(it -> Family.of(it).isNumber())
            ? Doubts.ofText(TextDoubt.ODD_NUMBER)
            : Doubts.NONE;
      case "Hour":
      case "Minute":
      case "Second":
        return Doubts.ofText(TextDoubt.ODD_TIME);
      case "Year":
      case "Month":
      case "DayOfMonth":
      case "WeekOfYear":
      case "Trunc":
        return Doubts.by(
            (position, it) ->
                position == 0 && it.isIn(Family.STRING, Family.CHAR) ? TextDoubt.ODD_DATE : null);
      case "DateAdd":
      case "DateSub":
      case "DateDiff":
        return ofDates(call);
      case "CastFormat":
        return Doubts.FAILING_ROWS;
      default:
        return Doubts.NONE;
    }
  }

  /** Without an {@code _} the vectorized LIKE ignores escapes, and with one it uses a regex. */
  private static Doubts ofPattern(String pattern) {
    if (pattern.contains("_") && RepairSplitCharacter.hasPair(pattern)) {
      return Doubts.ALL_ROWS;
    }
    if (pattern.contains("\\")) {
      return Doubts.ofText(TextDoubt.ESCAPABLE);
    }
    return pattern.contains("_") ? Doubts.ofText(TextDoubt.LINE_BREAK) : Doubts.NONE;
  }

  private static Doubts ofDates(FunctionCall call) {
    boolean hasOddConstant =
        call.operands.stream()
            .anyMatch(it -> FlatCall.isConstant(it) && RepairRowModeOperand.mayBeOddDate(it));
    return hasOddConstant ? Doubts.ALL_ROWS : Doubts.ofText(TextDoubt.NO_DATE);
  }
}
