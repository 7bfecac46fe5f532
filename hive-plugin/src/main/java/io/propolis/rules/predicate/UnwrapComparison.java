package io.propolis.rules.predicate;

import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Constants;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Turns the comparison of a function of a column with a constant into a comparison of the column,
 * which ORC, Parquet and the metastore can use to skip data.
 *
 * <pre>
 * CAST(k AS BIGINT) = 2        =>  k = 2
 * id + 1 = 3                   =>  id = 2
 * to_date(ts) = '2024-03-01'   =>  ts &gt;= '2024-03-01 00:00:00' AND ts &lt; '2024-03-02 00:00:00'
 * </pre>
 *
 * <p>Each {@link Wrapper} gives a condition that is equal to the original for every value, and NULL
 * for NULL, so it may stand anywhere, even under NOT. A comparison changes only if the column comes
 * out bare. That takes work from every row, and leaves nothing to match again.
 *
 * <p>Hive also estimates the new condition differently, and orders joins by that. With column
 * statistics the estimate is the better one; without, it is another guess, and may be worse.
 */
public final class UnwrapComparison extends HiveRule<UnwrapComparison.Shape> {
  private static final int MIN_JOINS_TO_ORDER = 2;

  /** Creates the rule. */
  public UnwrapComparison() {
    super(
        Patterns.any(
            Filter.class,
            filter ->
                Plans.input(filter, 0) instanceof TableScan
                    && !unwrapped(filter).equals(filter.getCondition())),
        "Compares the bare column instead of a cast, sum, date or prefix of it");
  }

  static final class Shape {
    private final Filter filter;
    private final RexNode unwrapped;
    private final long joins;

    private Shape(RelOptRuleCall call) {
      filter = call.rel(0);
      unwrapped = unwrapped(filter);
      joins = Subplans.joinCount(call);
    }
  }

  @Override
  protected Optional<Shape> match(RelOptRuleCall call) {
    return Optional.of(new Shape(call));
  }

  @Override
  protected Verdict correct(Shape shape) {
    return Verdict.yes();
  }

  @Override
  protected Verdict pays(Shape shape, Statistics statistics) {
    if (shape.joins < MIN_JOINS_TO_ORDER) {
      return Verdict.yes();
    }
    Filter filter = shape.filter;
    List<RexNode> added = RelOptUtil.conjunctions(shape.unwrapped);
    added.removeAll(RelOptUtil.conjunctions(filter.getCondition()));
    // Hive has a count of NULLs for every analyzed column, but no distinct count for a date.
    // Of a partition column it knows every value.
    return Expressions.columns(added).asList().stream()
        .filter(column -> !isPartitionColumn(filter, column))
        .map(column -> statistics.nullFraction(filter.getInput(), column))
        .reduce(Estimate.real(0), Estimate::plus)
        .known();
  }

  private static boolean isPartitionColumn(Filter filter, int column) {
    RelNode scan = Plans.input(filter, 0);
    return scan instanceof HiveTableScan
        && ((HiveTableScan) scan).getPartOrVirtualCols().contains(column);
  }

  @Override
  protected RelNode rewrite(Shape shape, RelBuilder builder) {
    Filter filter = shape.filter;
    RexNode flat = RexUtil.flatten(builder.getRexBuilder(), shape.unwrapped);
    return filter.copy(filter.getTraitSet(), filter.getInput(), flat);
  }

  private static RexNode unwrapped(Filter filter) {
    return filter
        .getCondition()
        .accept(
            new RexShuttle() {
              @Override
              public RexNode visitCall(RexCall call) {
                if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR) || call.isA(SqlKind.NOT)) {
                  return super.visitCall(call);
                }
                return testsWrapper(filter, call) ? unwrapLeaf(filter, call) : call;
              }
            });
  }

  /**
   * Recognises a test of one wrapper against constants. In {@code 5 IN (x, y)} the list holds the
   * columns, and Hive's BETWEEN treats a NULL bound otherwise than two comparisons do.
   */
  private static boolean testsWrapper(Filter filter, RexCall leaf) {
    List<RexNode> others = new ArrayList<>(leaf.getOperands());
    int tested =
        leaf.isA(SqlKind.BETWEEN)
                || (Comparisons.isPlain(leaf) && others.get(0) instanceof RexLiteral)
            ? 1
            : 0;
    return others.size() > tested
        && Wrapper.of(filter, others.remove(tested)).isPresent()
        && others.stream()
            .allMatch(other -> other instanceof RexLiteral && !RexUtil.isNullLiteral(other, false));
  }

  private static RexNode unwrapLeaf(Filter filter, RexCall leaf) {
    RexNode plain = Comparisons.spellOut(filter, leaf);
    if (!Comparisons.isSmall(plain)) {
      return leaf;
    }
    RexNode bare = unwrapAll(filter, plain);
    if (bare.equals(plain)
        || Expressions.contains(
            bare, part -> Wrapper.of(filter, part).isPresent() || part.isA(SqlKind.CAST))) {
      return leaf;
    }
    return Expressions.isCall(leaf, "in") && isList(bare)
        ? asIn(leaf, bare)
        : Constants.simplify(filter, bare);
  }

  private static RexNode unwrapAll(RelNode rel, RexNode condition) {
    return condition.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            return Comparisons.isPlain(call)
                ? unwrapOnce(rel, call).map(inner -> inner.accept(this)).orElse(call)
                : super.visitCall(call);
          }
        });
  }

  private static Optional<RexNode> unwrapOnce(RelNode rel, RexCall comparison) {
    int position = Comparisons.operand(comparison, 0) instanceof RexLiteral ? 1 : 0;
    RexNode wrapped = Comparisons.operand(comparison, position);
    RexNode constant = Comparisons.operand(comparison, 1 - position);
    if (!(constant instanceof RexLiteral)
        || ((RexLiteral) constant).isNull()
        || constant.getType().getFamily() != wrapped.getType().getFamily()) {
      return Optional.empty();
    }
    return Wrapper.of(rel, wrapped)
        .flatMap(w -> w.compare(Comparisons.kindFrom(position, comparison), (RexLiteral) constant));
  }

  private static boolean isList(RexNode condition) {
    return RelOptUtil.disjunctions(condition).stream().allMatch(part -> part.isA(SqlKind.EQUALS));
  }

  /** Hive 4.0 evaluates IN by hashing, and would not make one of the OR again. */
  private static RexNode asIn(RexCall in, RexNode equalities) {
    List<RexNode> branches = RelOptUtil.disjunctions(equalities);
    List<RexNode> operands = new ArrayList<>();
    operands.add(Comparisons.operand(branches.get(0), 0));
    branches.forEach(equality -> operands.add(Comparisons.operand(equality, 1)));
    return in.clone(in.getType(), operands);
  }
}
