package io.propolis.rules;

import io.propolis.api.Registry;
import io.propolis.engine.catalog.Catalog;
import io.propolis.engine.catalog.Entry;
import io.propolis.rules.graph.WovenRewrites;
import io.propolis.rules.operator.GroupBranchesApart;
import io.propolis.rules.repair.WovenRepairs;
import io.propolis.rules.workaround.Workarounds;
import io.propolis.weave.Woven;
import java.util.ArrayList;
import java.util.List;

/**
 * The families that have woven rules. Those are listed as classes, apart from a family's {@code
 * PassProvider}, because each may be created only after it has been checked against the Hive.
 */
public final class Families {
  private Families() {}

  /** Lists the woven rules. Edits of one place run in this order. */
  public static List<Class<? extends Woven>> woven() {
    List<Class<? extends Woven>> all = new ArrayList<>(WovenRepairs.ALL);
    all.addAll(Workarounds.ALL);
    all.addAll(WovenRewrites.ALL);
    all.add(GroupBranchesApart.class);
    return all;
  }

  /** Returns the catalog of the class path, for a tool that starts no Hive. */
  public static Catalog catalog() {
    List<Entry> entries = new ArrayList<>();
    for (Class<? extends Woven> type : woven()) {
      try {
        entries.add(type.getConstructor().newInstance().entry());
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("cannot create " + type, e);
      }
    }
    return new Catalog(Registry.load(Families.class.getClassLoader()), entries);
  }
}
