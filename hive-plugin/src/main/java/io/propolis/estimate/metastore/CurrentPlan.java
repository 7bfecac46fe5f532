package io.propolis.estimate.metastore;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.jspecify.annotations.Nullable;

/** The plan that the passes of the current place start from. */
public final class CurrentPlan {
  private Place place = Place.before(Phase.SUBQUERIES);
  private @Nullable RelNode plan;
  private @Nullable List<PartitionedRead> reads;

  void reach(Place newPlace, RelNode newPlan) {
    place = newPlace;
    plan = newPlan;
    reads = null;
  }

  /** Returns whether subquery expressions may hide further scans, and further uses of columns. */
  public boolean hasSubqueries() {
    return place.compareTo(Place.after(Phase.SUBQUERIES)) < 0;
  }

  /** Returns whether Hive's filters have reached their scans. */
  boolean isPushedDown() {
    return place.compareTo(Place.after(Phase.PPD)) >= 0;
  }

  List<HiveTableScan> scans() {
    return plan == null
        ? Collections.emptyList()
        : Plans.nodes(plan).stream()
            .filter(HiveTableScan.class::isInstance)
            .map(HiveTableScan.class::cast)
            .collect(Collectors.toList());
  }

  /** Names the columns of a table that the plan looks at or returns. */
  List<String> columnsRead(Table table) {
    return plan == null ? Collections.emptyList() : ColumnUses.columnsRead(plan, table);
  }

  public List<PartitionedRead> reads() {
    if (reads == null) {
      reads = plan == null ? Collections.emptyList() : ColumnUses.partitionedReads(plan);
    }
    return reads;
  }
}
