package io.propolis.rules.workaround.calcite;

import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Hides the RELY keys from Hive's rules under {@code hive.optimize.constraints.join=false}. Most of
 * them trust a key whatever that setting says. If the key is false, they take away the aggregate by
 * which a repair keeps a join from repeating rows.
 */
public final class DistrustedKeys extends Workaround {
  private static final String TABLE = "optimizer.calcite.RelOptHiveTable";

  public DistrustedKeys() {
    super(
        Scope.CHANGED_PLANS,
        "Hive trusts a RELY key although constraints are switched off",
        JoinPoint.ql(TABLE, "isKey", Test.class),
        JoinPoint.ql(TABLE, "isNonNullableKey", Test.class),
        JoinPoint.ql(TABLE, "getKeys", Listing.class),
        JoinPoint.ql(TABLE, "getNonNullableKeys", Listing.class));
  }

  /** A rule is about to learn of a key. */
  public static boolean hides() {
    return Statement.current()
            .filter(it -> !it.conf().getBoolVar(HiveConf.ConfVars.HIVE_OPTIMIZE_CONSTRAINTS_JOIN))
            .isPresent()
        && acts(DistrustedKeys.class);
  }

  static final class Test {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) boolean isKey) {
      isKey = isKey && !hides();
    }
  }

  static final class Listing {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) List<ImmutableBitSet> keys) {
      if (!keys.isEmpty() && hides()) {
        keys = Collections.emptyList();
      }
    }
  }
}
