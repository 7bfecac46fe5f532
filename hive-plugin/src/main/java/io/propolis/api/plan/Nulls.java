package io.propolis.api.plan;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.common.type.HiveDecimal;

/**
 * Proves that values are, or are not, NULL. Calcite's own answers do not hold in Hive: there a cast
 * that fails, a division by zero and a decimal overflow all give NULL, and the nullability in a row
 * type can be trusted only at a scan.
 */
public final class Nulls {
  private static final ImmutableBitSet NONE = ImmutableBitSet.of();

  private Nulls() {}

  /** Returns whether the expression is NULL on every row where all these columns are. */
  public static boolean isNull(RexNode expression, ImmutableBitSet nullColumns) {
    return new Outcomes(nullColumns, NONE).of(expression).equals(EnumSet.of(Outcomes.Value.NULL));
  }

  /** Returns whether the condition is true on no row where all these columns are NULL. */
  public static boolean rejects(RexNode condition, ImmutableBitSet nullColumns) {
    return !new Outcomes(nullColumns, NONE).of(condition).contains(Outcomes.Value.TRUE);
  }

  /**
   * Returns whether nothing can tell a NULL from FALSE in one operand of a call.
   *
   * @param inCall whether that holds for the call itself, as it does for a filter's condition
   */
  public static boolean countsAsFalse(RexCall call, int operand, boolean inCall) {
    switch (call.getKind()) {
      case AND:
      case OR:
        return inCall;
      case CASE:
        return inCall || RexUtil.isCasePredicate(call, operand);
      case IS_TRUE:
      case IS_NOT_TRUE:
        return true;
      default:
        return false;
    }
  }

  /** Returns whether the expression has a value on every row where all these columns have one. */
  public static boolean isNotNull(RexNode expression, ImmutableBitSet notNullColumns) {
    return !new Outcomes(NONE, notNullColumns).of(expression).contains(Outcomes.Value.NULL);
  }

  /** Returns whether a call is NULL whenever one of its operands is, whatever the others are. */
  public static boolean needsOperand(RexCall call, int position) {
    if (call instanceof RexOver || call instanceof RexSubQuery) {
      return false;
    }
    List<RexNode> operands = new ArrayList<>();
    for (RexNode operand : call.getOperands()) {
      boolean stays = operand instanceof RexLiteral && operands.size() != position;
      operands.add(stays ? operand : new RexInputRef(operands.size(), operand.getType()));
    }
    return isNull(call.clone(call.getType(), operands), ImmutableBitSet.of(position));
  }

  /**
   * Returns whether no decimal type holds the values of two types, so that comparing gives NULL.
   */
  public static boolean comparisonCanOverflow(RelDataType a, RelDataType b) {
    return SqlTypeUtil.isExactNumeric(a)
        && SqlTypeUtil.isExactNumeric(b)
        && Math.max(a.getPrecision() - a.getScale(), b.getPrecision() - b.getScale())
                + Math.max(a.getScale(), b.getScale())
            > HiveDecimal.MAX_PRECISION;
  }

  /** Returns the columns that have a value wherever the condition is true. */
  public static ImmutableBitSet requiredBy(RexNode condition) {
    if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.OR)) {
      return ((RexCall) condition)
          .getOperands().stream()
              .map(Nulls::requiredBy)
              .reduce(
                  condition.isA(SqlKind.AND) ? ImmutableBitSet::union : ImmutableBitSet::intersect)
              .orElse(NONE);
    }
    if (condition.isA(SqlKind.IS_NOT_NULL) || Outcomes.isStrict(condition)) {
      return columnsNeededBy(((RexCall) condition).getOperands());
    }
    return select(
        Expressions.columns(condition), column -> rejects(condition, ImmutableBitSet.of(column)));
  }

  /** Returns the columns whose NULL makes one of the values NULL. */
  public static ImmutableBitSet columnsNeededBy(List<RexNode> values) {
    return values.stream().map(Nulls::columnsNeededBy).reduce(NONE, ImmutableBitSet::union);
  }

  /** A long sum takes one walk, and not one for each of its columns. */
  private static ImmutableBitSet columnsNeededBy(RexNode value) {
    return Outcomes.isStrict(value)
        ? columnsNeededBy(Plans.operands(value))
        : select(Expressions.columns(value), column -> isNull(value, ImmutableBitSet.of(column)));
  }

  /** Returns the columns of a plan that are never NULL. */
  public static ImmutableBitSet notNullColumns(RelNode plan) {
    return new Proof().of(plan);
  }

  private static ImmutableBitSet select(ImmutableBitSet columns, IntPredicate test) {
    return ImmutableBitSet.of(Arrays.stream(columns.toArray()).filter(test).toArray());
  }

  /** One walk of a plan, which visits a shared operator once. */
  private static final class Proof {
    private final IdentityHashMap<RelNode, ImmutableBitSet> proven = new IdentityHashMap<>();

    ImmutableBitSet of(RelNode plan) {
      RelNode rel = Plans.unwrap(plan);
      ImmutableBitSet columns = proven.get(rel);
      if (columns == null) {
        columns = prove(rel);
        proven.put(rel, columns);
      }
      return columns;
    }

    private ImmutableBitSet prove(RelNode rel) {
      ImmutableBitSet all = ImmutableBitSet.range(Subplans.width(rel));
      if (rel instanceof TableScan) {
        return PlanSettings.of(rel).trustsConstraints
            ? select(all, column -> !Subplans.typeOf(rel, column).isNullable())
            : NONE;
      }
      if (rel instanceof Filter) {
        return of(rel.getInput(0)).union(requiredBy(((Filter) rel).getCondition()));
      }
      if (rel instanceof Project) {
        ImmutableBitSet below = of(rel.getInput(0));
        return select(all, column -> isNotNull(((Project) rel).getProjects().get(column), below));
      }
      if (rel instanceof Join) {
        return ofJoin((Join) rel).intersect(all);
      }
      if (rel instanceof Aggregate) {
        ImmutableBitSet below = of(rel.getInput(0));
        return select(all, column -> hasValue((Aggregate) rel, column, below));
      }
      if (rel instanceof Union || rel instanceof Sort || rel instanceof Exchange) {
        return rel.getInputs().stream().map(this::of).reduce(all, ImmutableBitSet::intersect);
      }
      return NONE;
    }

    private ImmutableBitSet ofJoin(Join join) {
      JoinRelType type = join.getJoinType();
      ImmutableBitSet left = type.generatesNullsOnLeft() ? NONE : of(join.getLeft());
      ImmutableBitSet right = type.generatesNullsOnRight() ? NONE : of(join.getRight());
      boolean onlyMatches = type == JoinRelType.INNER || type == JoinRelType.SEMI;
      return left.union(right.shift(Subplans.width(join.getLeft())))
          .union(onlyMatches ? requiredBy(join.getCondition()) : NONE);
    }

    private static boolean hasValue(Aggregate aggregate, int column, ImmutableBitSet below) {
      if (column < aggregate.getGroupCount()) {
        int key = aggregate.getGroupSet().nth(column);
        return below.get(key) && aggregate.getGroupSets().stream().allMatch(set -> set.get(key));
      }
      AggregateCall call = aggregate.getAggCallList().get(column - aggregate.getGroupCount());
      SqlKind kind = call.getAggregation().getKind();
      boolean givesValue =
          kind == SqlKind.MIN
              || kind == SqlKind.MAX
              || (kind == SqlKind.SUM && !SqlTypeUtil.isDecimal(call.getType()));
      return kind == SqlKind.COUNT
          || (givesValue
              && below.get(call.getArgList().get(0))
              && aggregate.getGroupSets().stream().noneMatch(ImmutableBitSet::isEmpty)
              && (kind != SqlKind.SUM
                  || SqlTypeUtil.isNumeric(
                      Subplans.typeOf(aggregate.getInput(), call.getArgList().get(0)))));
    }
  }
}
