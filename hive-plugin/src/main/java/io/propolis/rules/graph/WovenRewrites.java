package io.propolis.rules.graph;

import io.propolis.weave.Woven;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The rewrites of the {@code graph} family that steer Hive's own decisions by advice. */
public final class WovenRewrites {
  public static final List<Class<? extends Woven>> ALL =
      Collections.unmodifiableList(
          Arrays.asList(
              GiveHiveEstimates.class,
              BroadcastSmallInput.class,
              ReduceByBloomFilter.class,
              ShuffleForOwnJoin.class));

  private WovenRewrites() {}
}
