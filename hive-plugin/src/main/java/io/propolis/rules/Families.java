package io.propolis.rules;

import io.propolis.api.Registry;
import io.propolis.api.RuleInfo;
import io.propolis.rules.graph.WovenRewrites;
import io.propolis.rules.workaround.Workarounds;
import java.util.ArrayList;
import java.util.List;

/** The one list of the families. */
public final class Families {
  private Families() {}

  /** Describes the registry's rules, the woven rewrites and the workarounds. */
  public static List<RuleInfo> describe(Registry registry) {
    List<RuleInfo> all = new ArrayList<>(registry.rules());
    all.addAll(WovenRewrites.describe());
    all.addAll(Workarounds.describe());
    return all;
  }
}
