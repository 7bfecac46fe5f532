package io.propolis.hive.stats;

import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Finds, for an input of one of Hive's join operators, the join that it was planned as. Hive builds
 * its operators anew from text, so all that the two share is the tables on each side.
 */
public final class PlannedJoins {
  /** One input of a planned join, with estimates for it. */
  public static final class Input {
    public final Join join;
    public final int side;
    public final RelNode plan;
    public final Statistics statistics;

    private Input(Join join, int side, Planned planned) {
      this.join = join;
      this.side = side;
      this.plan = planned.plan;
      this.statistics = planned.statistics;
    }

    public RelNode rel() {
      return Plans.input(join, side);
    }
  }

  private static final class Planned {
    final RelNode plan;
    final Statistics statistics;
    final Predicate<RelNode> admits;

    Planned(RelNode plan, Statistics statistics, Predicate<RelNode> admits) {
      this.plan = plan;
      this.statistics = statistics;
      this.admits = admits;
    }
  }

  /** For a scan, the ids of the operators by whose keys it is to be filtered. */
  public final Map<TableScanOperator, Set<String>> filteredScans = new HashMap<>();

  private final Map<Object, Planned> plans = new LinkedHashMap<>();
  private final IdentityHashMap<RelNode, List<String>> tables = new IdentityHashMap<>();

  /**
   * Takes a planner's final plan, in place of any earlier one, and where rewrites may act in it.
   */
  public void add(Object planner, RelNode plan, Statistics statistics, Predicate<RelNode> admits) {
    plans.put(planner, new Planned(plan, statistics, admits));
  }

  /**
   * Lists the inputs that a shuffle into a join may stand for: several if they read the same
   * tables, and none if rewrites keep out of one.
   */
  public List<Input> of(Operator<?> shuffle) {
    List<Operator<?>> inputs = new ArrayList<>();
    shuffle.getChildOperators().stream()
        .filter(JoinOperator.class::isInstance)
        .forEach(join -> inputs.addAll(join.getParentOperators()));
    List<Input> found = new ArrayList<>();
    if (inputs.size() != 2) {
      return found;
    }
    List<String> own = tablesOf(shuffle);
    List<String> other = tablesOf(inputs.get(1 - inputs.indexOf(shuffle)));
    for (Planned planned : plans.values()) {
      for (RelNode rel : Plans.nodes(planned.plan)) {
        for (int side = 0; side < 2 && rel instanceof Join; side++) {
          if (tablesOf(rel.getInput(side)).equals(own)
              && tablesOf(rel.getInput(1 - side)).equals(other)) {
            if (!planned.admits.test(rel)) {
              return new ArrayList<>();
            }
            found.add(new Input((Join) rel, side, planned));
          }
        }
      }
    }
    return found;
  }

  public static String nameOf(HiveTableScan scan) {
    return nameOf(PartitionedRead.tableOf(scan).getHiveTableMD(), scan.getTableAlias());
  }

  public static String nameOf(TableScanOperator scan) {
    return nameOf(scan.getConf().getTableMetadata(), scan.getConf().getAlias());
  }

  private static String nameOf(Table table, String alias) {
    return (table.getFullyQualifiedName() + " " + alias).toLowerCase(Locale.ROOT);
  }

  private List<String> tablesOf(RelNode vertex) {
    RelNode rel = Plans.unwrap(vertex);
    List<String> names = tables.get(rel);
    if (names == null) {
      names = new ArrayList<>();
      if (rel instanceof HiveTableScan) {
        names.add(nameOf((HiveTableScan) rel));
      }
      for (RelNode input : rel.getInputs()) {
        names.addAll(tablesOf(input));
      }
      Collections.sort(names);
      tables.put(rel, names);
    }
    return names;
  }

  private static List<String> tablesOf(Operator<?> operator) {
    Set<Operator<?>> seen = new HashSet<>();
    Deque<Operator<?>> open = new ArrayDeque<>(Collections.singleton(operator));
    while (!open.isEmpty()) {
      Optional.ofNullable(open.pop().getParentOperators())
          .ifPresent(parents -> parents.stream().filter(seen::add).forEach(open::add));
    }
    return seen.stream()
        .filter(TableScanOperator.class::isInstance)
        .map(scan -> nameOf((TableScanOperator) scan))
        .sorted()
        .collect(Collectors.toList());
  }
}
