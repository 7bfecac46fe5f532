package io.propolis.rules.aggregate;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.hep.HepMatchOrder;

/** The {@code aggregate} family. */
public final class AggregatePasses implements PassProvider {
  private static final String FAMILY = "aggregate";

  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        // Filters have reached their scans, and no scan has lost partitions or columns yet.
        Pass.builder("fuse-aggregates", Place.after(Phase.LIMIT))
            .family(FAMILY)
            .rank(30)
            .order(HepMatchOrder.BOTTOM_UP)
            .rules(new FuseAggregates())
            .build(),
        // Only the columns in use are left, and the joins that filter most come first.
        Pass.builder("replace-windows", Place.after(Phase.JOIN_ORDER))
            .family(FAMILY)
            .rank(31)
            .rules(
                new FilterTopRowsByExtremum(),
                new ReplaceTopRowWithAggregate(),
                new ReplaceWholeWindowWithJoin())
            .build(),
        Pass.builder("split-aggregates", Place.after(Phase.JOIN_ORDER))
            .family(FAMILY)
            .rank(32)
            .rules(
                new PushAggregateBelowJoin(),
                new PreAggregateGroupingSets(),
                new SplitMixedDistinctAggregate())
            .build());
  }
}
