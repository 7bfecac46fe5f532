package io.propolis.hive.stats;

import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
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
import org.apache.calcite.rel.core.Aggregate;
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
    private final Planned planned;

    private Input(Join join, int side, Planned planned) {
      this.join = join;
      this.side = side;
      this.plan = planned.plan;
      this.statistics = planned.statistics;
      this.planned = planned;
    }

    public RelNode rel() {
      return Plans.input(join, side);
    }

    /** Returns whether rewrites may act on the join. */
    public boolean isAdmitted() {
      return planned.admits.test(join);
    }

    /** Returns whether Hive may compute some work below the join once for several uses. */
    public boolean hasSharedWork() {
      return Plans.nodes(join).stream().anyMatch(rel -> isWork(rel) && planned.isRepeated(rel));
    }
  }

  private final class Planned {
    final RelNode plan;
    final Statistics statistics;
    final Predicate<RelNode> admits;

    /** The joins and aggregates that look alike, once for each use. */
    private final Map<List<Object>, List<RelNode>> alike = new HashMap<>();

    private final Map<List<List<String>>, List<Input>> inputs = new HashMap<>();

    Planned(RelNode plan, Statistics statistics, Predicate<RelNode> admits) {
      this.plan = plan;
      this.statistics = statistics;
      this.admits = admits;
    }

    List<Input> find(List<String> own, List<String> other) {
      if (alike.isEmpty()) {
        index(Plans.unwrap(plan));
      }
      return inputs.getOrDefault(Arrays.asList(own, other), Collections.emptyList());
    }

    private void index(RelNode rel) {
      if (isWork(rel)) {
        alike.computeIfAbsent(lookOf(rel), it -> new ArrayList<>()).add(rel);
      }
      for (int side = 0; side < 2 && rel instanceof Join; side++) {
        inputs
            .computeIfAbsent(
                Arrays.asList(tablesOf(rel.getInput(side)), tablesOf(rel.getInput(1 - side))),
                it -> new ArrayList<>())
            .add(new Input((Join) rel, side, this));
      }
      Plans.inputs(rel).forEach(this::index);
    }

    /** An aggregate above another has the same tables, and is no twin of it. */
    private List<Object> lookOf(RelNode rel) {
      long depth = Plans.nodes(rel).stream().filter(PlannedJoins::isWork).count();
      return Arrays.asList(rel instanceof Join, depth, tablesOf(rel));
    }

    boolean isRepeated(RelNode rel) {
      return alike.getOrDefault(lookOf(rel), Collections.emptyList()).size() > 1;
    }
  }

  private final Map<Object, Planned> plans = new LinkedHashMap<>();
  private final IdentityHashMap<RelNode, List<String>> tables = new IdentityHashMap<>();
  private final Map<Operator<?>, List<Input>> found = new HashMap<>();

  /** For a scan, the ids of the operators by whose keys it is to be filtered. */
  public final Map<TableScanOperator, Set<String>> filteredScans = new HashMap<>();

  /** For each input, the scans that are worth filtering by its keys, each with that column. */
  public final Map<Input, Map<String, String>> transfers = new HashMap<>();

  /**
   * Takes a planner's final plan, in place of any earlier one, and where rewrites may act in it.
   */
  public void add(Object planner, RelNode plan, Statistics statistics, Predicate<RelNode> admits) {
    plans.put(planner, new Planned(plan, statistics, admits));
  }

  /**
   * Lists the inputs that a shuffle into a join may stand for: both, if they read the same tables.
   * It lists none if the plan has several joins like this one. Hive may be about to merge those,
   * and would not once they differ.
   */
  public List<Input> of(Operator<?> shuffle) {
    return found.computeIfAbsent(shuffle, this::find);
  }

  private List<Input> find(Operator<?> shuffle) {
    List<Operator<?>> sides = new ArrayList<>();
    shuffle.getChildOperators().stream()
        .filter(JoinOperator.class::isInstance)
        .forEach(join -> sides.addAll(join.getParentOperators()));
    List<Input> inputs = new ArrayList<>();
    if (sides.size() == 2) {
      List<String> own = tablesOf(shuffle);
      List<String> other = tablesOf(sides.get(1 - sides.indexOf(shuffle)));
      plans.values().forEach(planned -> inputs.addAll(planned.find(own, other)));
      if (inputs.size() > (own.equals(other) ? 2 : 1)) {
        inputs.clear();
      }
    }
    return inputs;
  }

  private static boolean isWork(RelNode rel) {
    return rel instanceof Join || rel instanceof Aggregate;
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
