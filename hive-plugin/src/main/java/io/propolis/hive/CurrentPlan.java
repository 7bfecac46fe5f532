package io.propolis.hive;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** The plan that the passes of the current place start from. */
final class CurrentPlan {
  private Place place = Place.before(Phase.SUBQUERIES);
  private @Nullable RelNode plan;
  private @Nullable List<PartitionedRead> reads;

  void reach(Place newPlace, RelNode newPlan) {
    place = newPlace;
    plan = newPlan;
    reads = null;
  }

  /** Returns whether subquery expressions may hide further scans, and further uses of columns. */
  boolean hasSubqueries() {
    return place.compareTo(Place.after(Phase.SUBQUERIES)) < 0;
  }

  /** Returns whether Hive's filters have reached their scans. */
  boolean isPushedDown() {
    return place.compareTo(Place.after(Phase.PPD)) >= 0;
  }

  List<PartitionedRead> reads() {
    if (reads == null) {
      reads = plan == null ? Collections.emptyList() : ColumnUses.partitionedReads(plan);
    }
    return reads;
  }
}
