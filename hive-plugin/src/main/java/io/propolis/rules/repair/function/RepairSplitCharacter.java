package io.propolis.rules.repair.function;

import io.propolis.exec.repair.RepairedFunction;
import io.propolis.exec.repair.WholeCharacters;
import io.propolis.hive.modes.Family;
import io.propolis.hive.modes.FunctionCall;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/**
 * Keeps {@code substr} and its kin from taking a character beyond U+FFFF, such as an emoji, for
 * two. {@code length}, {@code instr} and the vectorized {@code substr} take it for one.
 */
public final class RepairSplitCharacter extends RowModeRepair {
  public RepairSplitCharacter() {
    super("Keeps substr, lpad and their kin from cutting a character in half");
  }

  @Override
  public String ticket() {
    return "HIVE-27370";
  }

  @Override
  @Nullable RepairedFunction standIn(FunctionCall call) {
    boolean counts;
    switch (call.name()) {
      case "Substr":
      case "Lpad":
      case "Rpad":
      case "Levenshtein":
        counts = true;
        break;
      case "Locate":
        counts = call.operands.size() > 2;
        break;
      case "Like":
        counts = call.constantText(1).filter(RepairSplitCharacter::hasPair).isPresent();
        break;
      default:
        return null;
    }
    return counts && call.operands.stream().anyMatch(RepairSplitCharacter::mayHavePair)
        ? new WholeCharacters()
        : null;
  }

  private static boolean mayHavePair(ExprNodeDesc operand) {
    return Family.of(operand).isIn(Family.STRING, Family.CHAR)
        && FunctionCall.constant(operand).map(it -> hasPair(it.toString())).orElse(true);
  }

  static boolean hasPair(String text) {
    return text.codePointCount(0, text.length()) < text.length();
  }
}
