package io.propolis.rules.workaround.operators;

import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/**
 * Has the strict check for cross products refuse only what it refuses on stock Hive. The right rows
 * of a subquery may need one that Hive's wrong plan does without. A rewrite never adds one under
 * that check, but may show Hive that a join's key is constant.
 */
public final class NeededCrossProduct extends Workaround {
  public NeededCrossProduct() {
    super(
        Scope.CHANGED_PLANS,
        "The strict check refuses a cross product that a repair needs",
        JoinPoint.ql("parse.SemanticAnalyzer", "genJoinReduceSinkChild", Check.class));
  }

  /** Hive is about to shuffle an input of a join without keys. Returns whether it is let off. */
  public static boolean isExempt(HiveConf conf) {
    return HiveConf.StrictChecks.checkCartesian(conf) != null
        && isOn(NeededCrossProduct.class)
        && Statement.current().filter(Statement::compilesOnStockHive).isPresent()
        && acts(NeededCrossProduct.class);
  }

  static final class Check {
    /** Returns the mode to put back, if the check is lifted. The mode overrides its own setting. */
    @Advice.OnMethodEnter
    static @Nullable String enter(
        @Advice.Argument(0) ExprNodeDesc[] keys, @Advice.FieldValue("conf") HiveConf conf) {
      if (keys.length > 0 || !isExempt(conf)) {
        return null;
      }
      String mode = conf.get("hive.mapred.mode", "");
      conf.set("hive.mapred.mode", "nonstrict");
      return mode;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable String mode, @Advice.FieldValue("conf") HiveConf conf) {
      if (mode != null && mode.isEmpty()) {
        conf.unset("hive.mapred.mode");
      } else if (mode != null) {
        conf.set("hive.mapred.mode", mode);
      }
    }
  }
}
