package io.propolis.rules.notnull;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Leads the rows whose key is NULL around an outer or anti join. A shuffle sends them all to one
 * reducer, only to find that they match nothing.
 *
 * <pre>
 * LeftJoin(a.k = b.k)              UnionAll
 *   a                        =>      LeftJoin(a.k = b.k)
 *   b                                  Filter(k IS NOT NULL) over a
 *                                      b
 *                                    Project(a.*, NULL, ...)
 *                                      Filter(k IS NULL) over a
 * </pre>
 *
 * <p>The condition is never true for a NULL key (so {@code <=>} does not qualify), hence each such
 * row comes out once, padded, and makes no difference to any other. The input is read twice and
 * must give the same rows both times. Unlike a random salt, this survives the retry of a task.
 *
 * <p>It pays if the join shuffles, many rows have the NULL, and the input is not much reduced from
 * what its scans read. An input that holds a union is left alone, so that a chain of joins does not
 * double at each link, and so is one that holds a cross product. The rule stops since the key then
 * has no NULLs.
 */
public final class BypassNullJoinKeys extends HiveRule<BypassNullJoinKeys.Shape> {
  /** With fewer, no plan is built and priced. */
  private static final double MIN_NULL_FRACTION = 0.2;

  /** Creates the rule. */
  public BypassNullJoinKeys() {
    super(
        Patterns.any(Join.class, join -> preserves(join, 0) || preserves(join, 1)),
        "Leads rows with a NULL key around the shuffle of an outer or anti join");
  }

  static final class Shape {
    private final Join join;
    private final int side;
    private final RelNode input;
    private final int key;

    private Shape(Join join, int side, int key) {
      this.join = join;
      this.side = side;
      this.input = Plans.input(join, side);
      this.key = key;
    }
  }

  private static boolean preserves(Join join, int side) {
    return Joins.preserves(join.getJoinType(), side);
  }

  @Override
  protected Optional<Shape> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    List<Shape> candidates = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      if (preserves(join, side)) {
        for (int key : nullableKeys(join, side)) {
          // A key of grouping sets keeps a NOT NULL type, so a test for its NULLs would fold away.
          if (Subplans.typeOf(join.getInput(side), key).isNullable()) {
            candidates.add(new Shape(join, side, key));
          }
        }
      }
    }
    return candidates.stream()
        .max(Comparator.comparingDouble(shape -> nullRows(shape, statistics(call)).value()));
  }

  /** Returns the columns whose NULL makes one side of an equality NULL. */
  private static ImmutableBitSet nullableKeys(Join join, int side) {
    RelNode input = Plans.input(join, side);
    if (Plans.nodes(input).stream()
        .anyMatch(rel -> rel instanceof Union || Joins.isCrossProduct(rel))) {
      return ImmutableBitSet.of();
    }
    List<RexNode> equalities = RelOptUtil.conjunctions(join.getCondition());
    equalities.removeIf(conjunct -> !conjunct.isA(SqlKind.EQUALS));
    int start = side * Subplans.width(join.getLeft());
    return Nulls.columnsNeededBy(equalities)
        .intersect(ImmutableBitSet.range(start, start + Subplans.width(input)))
        .shift(-start)
        .except(Nulls.notNullColumns(input));
  }

  private static Estimate nullRows(Shape shape, Statistics statistics) {
    return statistics.rows(shape.input).times(statistics.nullFraction(shape.input, shape.key));
  }

  @Override
  protected Verdict correct(Shape shape) {
    return Verdict.require(
            Hazards.isRepeatable(shape.input), "the input may differ when it is read again")
        .and(
            () -> Hazards.isDeterministic(shape.join.getCondition()),
            "the condition is not deterministic")
        .and(
            () ->
                RelOptUtil.getFieldTypeList(shape.join.getRowType()).stream()
                    .allMatch(SqlTypeUtil::isAtomic),
            "Hive cannot cast NULL to the type of a column");
  }

  @Override
  protected Verdict pays(Shape shape, Statistics statistics) {
    RelNode other = Plans.input(shape.join, 1 - shape.side);
    ImmutableBitSet otherColumns = ImmutableBitSet.range(Subplans.width(other));
    return statistics
        .nullFraction(shape.input, shape.key)
        .atLeast(MIN_NULL_FRACTION, "few keys are NULL")
        .and(() -> statistics.rows(other).known())
        .and(
            () ->
                shape.join.getJoinType() == JoinRelType.FULL
                    || !statistics.broadcasts(other, otherColumns).holds(),
            "a map join does not shuffle")
        .and(
            () ->
                new Costs(statistics)
                    .saves(shape.join, build(shape), "reading the input again costs too much"));
  }

  @Override
  protected RelNode rewrite(Shape shape, RelBuilder builder) {
    return build(shape);
  }

  private static RelNode build(Shape shape) {
    Join join = shape.join;
    Calls calls = new Calls(join);
    RexNode key = RexInputRef.of(shape.key, shape.input.getRowType());
    RelNode joined =
        Subplans.withInput(join, shape.side, Filters.of(shape.input, calls.isNotNull(key)));
    List<RexNode> padded = Calls.columnsOf(join);
    padded.replaceAll(column -> calls.nullOf(column.getType()));
    int start = shape.side * Subplans.width(join.getLeft());
    Collections.copy(padded.subList(start, padded.size()), Calls.columnsOf(shape.input));
    RelNode bypassed =
        Calls.conform(Filters.of(shape.input, calls.isNull(key)), padded, join.getRowType());
    return Subplans.unionAll(Arrays.asList(Projections.identity(joined), bypassed));
  }
}
