package io.propolis.rules.graph;

import io.propolis.api.RuleInfo;
import io.propolis.engine.settings.RuleSwitches;
import io.propolis.weave.Patch;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The rewrites that steer Hive's own decisions by advice, and so are in no pass. They are switched,
 * reported and taken back like rules. One that does not fit a Hive is left out alone.
 */
public final class WovenRewrites {
  public static final List<Class<? extends Patch>> ALL =
      Collections.unmodifiableList(
          Arrays.asList(
              GiveHiveEstimates.class,
              BroadcastSmallInput.class,
              ReduceByBloomFilter.class,
              JoinByPartitionedHash.class));

  private WovenRewrites() {}

  /** Describes them for {@code propolis rules}. */
  public static List<RuleInfo> describe() {
    return Arrays.asList(
        info(
            GiveHiveEstimates.class,
            "in join-order, and after",
            "Gives Hive estimates from the data for tables without statistics"),
        info(
            ReduceByBloomFilter.class,
            "in Tez's compiler",
            "Filters a scan by the keys of a join's other side, before it is shuffled or grouped"),
        info(
            BroadcastSmallInput.class,
            "in Tez's compiler",
            "Lets Hive broadcast an input whose size it overestimates"),
        info(
            JoinByPartitionedHash.class,
            "in Tez's compiler",
            "Runs a shuffle join by hashing, without a sort, where one input's parts fit in memory"));
  }

  private static RuleInfo info(Class<? extends Patch> type, String place, String summary) {
    return new RuleInfo(
        type.getSimpleName(), RuleSwitches.GRAPH_FAMILY, place, summary, false, true);
  }
}
