package io.propolis.hive.joins;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.Subplans;
import io.propolis.estimate.metastore.PartitionedRead;
import io.propolis.estimate.model.Estimator;
import io.propolis.hive.statement.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.util.ImmutableBitSet;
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
    public final Estimator statistics;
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

    /** Estimates a map join's table of it. */
    public Estimate hashedBytes() {
      return statistics.hashedBytes(rel(), ImmutableBitSet.range(Subplans.width(rel())));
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

  private static final class Planned {
    final RelNode plan;
    final Estimator statistics;
    final Predicate<RelNode> admits;

    /** How often each operator is read. One that is shared is not walked once for each use. */
    private final Map<RelNode, Double> uses = new HashMap<>();

    /** How often the plan has joins or aggregates that look alike. */
    private final Map<List<Object>, Double> alike = new HashMap<>();

    private final Map<RelNode, List<Object>> looks = new HashMap<>();
    private final Map<RelNode, Map<String, Long>> tables = new HashMap<>();
    private final Map<List<Map<String, Long>>, List<Input>> inputs = new HashMap<>();

    Planned(RelNode plan, Estimator statistics, Predicate<RelNode> admits) {
      this.plan = plan;
      this.statistics = statistics;
      this.admits = admits;
    }

    List<Input> find(Map<String, Long> own, Map<String, Long> other) {
      if (uses.isEmpty()) {
        index();
      }
      return inputs.getOrDefault(Arrays.asList(own, other), Collections.emptyList());
    }

    private void index() {
      List<RelNode> bottomUp = new ArrayList<>();
      Plans.editBottomUp(
          plan,
          rel -> true,
          (rel, same) -> {
            bottomUp.add(rel);
            tables.put(rel, countTables(rel));
            return same;
          });
      uses.put(Plans.unwrap(plan), 1.0);
      for (int i = bottomUp.size() - 1; i >= 0; i--) {
        RelNode rel = bottomUp.get(i);
        Plans.inputs(rel).forEach(input -> uses.merge(input, usesOf(rel), Double::sum));
        if (isWork(rel)) {
          alike.merge(lookOf(rel), usesOf(rel), Double::sum);
        }
        for (int side = 0; side < 2 && rel instanceof Join; side++) {
          inputs
              .computeIfAbsent(
                  Arrays.asList(
                      tablesOf(Plans.input(rel, side)), tablesOf(Plans.input(rel, 1 - side))),
                  it -> new ArrayList<>())
              .add(new Input((Join) rel, side, this));
        }
      }
    }

    private Map<String, Long> countTables(RelNode rel) {
      Map<String, Long> counts = new TreeMap<>();
      if (rel instanceof HiveTableScan) {
        counts.put(nameOf((HiveTableScan) rel), 1L);
      }
      for (RelNode input : Plans.inputs(rel)) {
        tablesOf(input).forEach((name, count) -> counts.merge(name, count, Long::sum));
      }
      return counts;
    }

    private Map<String, Long> tablesOf(RelNode rel) {
      return tables.getOrDefault(rel, Collections.emptyMap());
    }

    double usesOf(RelNode rel) {
      return uses.getOrDefault(rel, 0.0);
    }

    /** An aggregate above another has the same tables, and is no twin of it. */
    private List<Object> lookOf(RelNode rel) {
      return looks.computeIfAbsent(
          rel,
          it ->
              Arrays.asList(
                  rel instanceof Join,
                  Plans.nodes(rel).stream().filter(PlannedJoins::isWork).count(),
                  tablesOf(rel)));
    }

    boolean isRepeated(RelNode rel) {
      return alike.getOrDefault(lookOf(rel), 0.0) > 1;
    }
  }

  private final Map<Object, Planned> plans = new LinkedHashMap<>();
  private final Map<Operator<?>, List<Input>> found = new HashMap<>();

  /** For a shuffle that a task may hash, the most bytes that this can take. */
  final Map<Operator<?>, Double> hashedBytes = new HashMap<>();

  private PlannedJoins() {}

  /** Returns those of the compilation under way. */
  public static PlannedJoins in(Statement statement) {
    return statement.state(PlannedJoins.class, it -> new PlannedJoins());
  }

  /**
   * Takes a planner's final plan, in place of any earlier one, and where rewrites may act in it.
   */
  public void add(Object planner, RelNode plan, Estimator statistics, Predicate<RelNode> admits) {
    plans.put(planner, new Planned(plan, statistics, admits));
  }

  /**
   * Lists the inputs that a shuffle into a join may stand for: both, if they read the same tables.
   * It lists none if the plan has several joins like this one. Hive may be about to merge those,
   * and would not once they differ.
   */
  public List<Input> of(Operator<?> shuffle) {
    List<Input> inputs = alike(shuffle);
    boolean isOneJoin =
        inputs.stream()
            .allMatch(it -> it.join.equals(inputs.get(0).join) && it.planned.usesOf(it.join) == 1);
    return isOneJoin ? inputs : Collections.emptyList();
  }

  /** Lists all inputs that a shuffle into a join may stand for, of however many joins. */
  public List<Input> alike(Operator<?> shuffle) {
    return found.computeIfAbsent(shuffle, this::find);
  }

  private List<Input> find(Operator<?> shuffle) {
    List<Operator<?>> sides = new ArrayList<>();
    shuffle.getChildOperators().stream()
        .filter(JoinOperator.class::isInstance)
        .forEach(join -> sides.addAll(join.getParentOperators()));
    List<Input> inputs = new ArrayList<>();
    if (sides.size() == 2) {
      Map<String, Long> own = tablesOf(shuffle);
      Map<String, Long> other = tablesOf(sides.get(1 - sides.indexOf(shuffle)));
      plans.values().forEach(planned -> inputs.addAll(planned.find(own, other)));
    }
    return inputs;
  }

  /** Returns the largest of the shares that some operators of the plans have. */
  public Estimate largest(BiFunction<RelNode, Costs, Optional<Estimate>> share) {
    return plans.values().stream()
        .flatMap(
            planned ->
                Plans.nodes(planned.plan).stream()
                    .map(rel -> share.apply(rel, new Costs(planned.statistics))))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .reduce(Estimate::max)
        .orElse(Estimate.guess(1));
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

  /** Counts the scans that feed an operator, by table and alias. */
  public static Map<String, Long> tablesOf(Operator<?> operator) {
    return OperatorGraph.upstream(operator, it -> true).stream()
        .filter(TableScanOperator.class::isInstance)
        .map(scan -> nameOf((TableScanOperator) scan))
        .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
  }
}
