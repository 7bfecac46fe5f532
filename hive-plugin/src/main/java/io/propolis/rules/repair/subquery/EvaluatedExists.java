package io.propolis.rules.repair.subquery;

import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.QueryProperties;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.QBSubQuery.SubQueryTypeDef;
import org.apache.hadoop.hive.ql.parse.QBSubQueryParseInfo;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An EXISTS that Hive is told to read, although it would have taken it for TRUE. If CBO then cannot
 * plan the subquery, as with TABLESAMPLE or TRANSFORM, Hive gets its TRUE after all.
 */
public final class EvaluatedExists extends QBSubQueryParseInfo {
  private static final Logger LOG = LoggerFactory.getLogger(EvaluatedExists.class);

  private boolean givenUp;

  EvaluatedExists(SubQueryTypeDef operator) {
    super(false, false, operator);
  }

  /** This is what makes Hive write TRUE. It asks before it plans the subquery, and after. */
  @Override
  public boolean hasFullAggregate() {
    return givenUp;
  }

  /** Planning a subquery has failed. Returns whether it is such an EXISTS, and is given up. */
  public static boolean giveUp(CalcitePlanner planner, Throwable failure) {
    OuterScope scope = OuterScope.current();
    if (scope == null || scope.evaluated == null) {
      return false;
    }
    LOG.warn(
        "Propolis cannot plan an EXISTS over an aggregate, so Hive takes it for TRUE", failure);
    scope.evaluated.givenUp = true;
    // CBO has accepted the rest of the statement, and asks these again for each query block.
    QueryProperties features = planner.getQueryProperties();
    features.setHasPTF(false);
    features.setUsesScript(false);
    features.setCBOSupportedLateralViews(true);
    features.setHasSortBy(features.hasSortBy() && !features.hasLimit());
    return true;
  }

  static final class Block {
    /** Only the first block of a subquery gets the outer names, which {@link OuterScope} has. */
    @Advice.OnMethodEnter
    static boolean enter(
        @Advice.Argument(value = 3, readOnly = false) @Nullable RowResolver outer) {
      boolean startsSubquery = outer != null;
      if (startsSubquery && OuterScope.resolvesNames()) {
        outer = null;
      }
      return startsSubquery;
    }

    @Advice.OnMethodExit(onThrowable = Exception.class)
    static void exit(
        @Advice.Enter boolean startsSubquery,
        @Advice.FieldValue("this$0") CalcitePlanner planner,
        @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      if (startsSubquery && failure != null && giveUp(planner, failure)) {
        failure = null;
      }
    }
  }
}
