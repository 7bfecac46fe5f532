package io.propolis.weave;

import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.engine.catalog.Entry.Role;

/** A woven rule that corrects rows, or lets a statement run that fails on stock Hive. */
public abstract class WovenRepair extends Woven implements Repair {
  protected WovenRepair(String summary, JoinPoint... joinPoints) {
    super(Role.REPAIR, Registry.REPAIR_FAMILY, "on every plan", summary, joinPoints);
  }
}
