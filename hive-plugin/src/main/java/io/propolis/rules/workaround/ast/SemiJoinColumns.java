package io.propolis.rules.workaround.ast;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.QBJoinTree;

/**
 * Hive trims the right side of a semi or anti join to the columns that it finds in the condition.
 * It finds only the first of each operand, and then cannot resolve the others.
 */
public final class SemiJoinColumns extends Workaround {
  public SemiJoinColumns() {
    super(
        Scope.CHANGED_PLANS,
        "Hive overlooks columns that a semi or anti join reads on its right",
        JoinPoint.ql("parse.SemanticAnalyzer", "parseJoinCondPopulateAlias", Condition.class));
  }

  /** Keeps the column that a part of the condition names, if Hive has passed it over. */
  public static void keep(QBJoinTree join, ASTNode part) {
    if (join.getNoSemiJoin() || !".".equals(part.getText()) || !isOn(SemiJoinColumns.class)) {
      return;
    }
    ASTNode table = (ASTNode) part.getChild(0);
    String alias = table.getChildCount() == 1 ? table.getChild(0).getText() : "";
    if (Arrays.asList(join.getRightAliases()).contains(alias)) {
      List<ASTNode> kept = join.getRHSSemijoinColumns(alias);
      if (kept != null
          && kept.stream().noneMatch(other -> other.toStringTree().equals(part.toStringTree()))
          && acts(SemiJoinColumns.class)) {
        join.addRHSSemijoinColumns(alias, part);
      }
    }
  }

  static final class Condition {
    @Advice.OnMethodExit
    static void exit(@Advice.Argument(0) QBJoinTree join, @Advice.Argument(1) ASTNode part) {
      keep(join, part);
    }
  }
}
