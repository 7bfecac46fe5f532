package io.propolis.rules.common;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.FunctionProperty;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.Users;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** What the rest of the plan needs of an operator's output, over all the places that use it. */
public final class RequiredColumns {

  /** The columns on which the statement's result may depend. */
  public final ImmutableBitSet columns;

  /** Whether the result stays the same however often each row occurs. */
  public final boolean ignoresDuplicates;

  private RequiredColumns(ImmutableBitSet columns, boolean ignoresDuplicates) {
    this.columns = columns;
    this.ignoresDuplicates = ignoresDuplicates;
  }

  /** Works out what is required of the first matched operator. */
  public static RequiredColumns of(RelOptRuleCall call) {
    return on(call.rel(0), new Users(call));
  }

  public static RequiredColumns on(RelNode operator, Users users) {
    return new Analysis(users).on(operator);
  }

  /** Returns whether a plan has a check whose failure would be lost with it. */
  public static boolean hasCheck(RelNode plan) {
    return Plans.nodes(plan).stream()
        .flatMap(rel -> Plans.expressions(rel).stream())
        .anyMatch(expression -> Expressions.contains(expression, FunctionProperty.CHECK::holdsFor));
  }

  /**
   * Returns whether a join's output is needed of one side alone: each needed column of the other
   * side, if any, is a key with the very same value on this side.
   */
  public boolean isMetBy(Join join, int side) {
    return columns.asList().stream().allMatch(i -> JoinKeys.positionIn(join, side, i).isPresent());
  }

  /** Returns the needed columns as one side of a join has them, given that it has them all. */
  public ImmutableBitSet columnsIn(Join join, int side) {
    ImmutableBitSet.Builder own = ImmutableBitSet.builder();
    columns.forEach(i -> JoinKeys.positionIn(join, side, i).ifPresent(own::set));
    return own.build();
  }

  /** Stands in for a join with rows whose first columns are those of one of its sides. */
  public RelNode standIn(Join join, int side, RelNode rows) {
    return standIn(join, rows, i -> JoinKeys.positionIn(join, side, i).getAsInt());
  }

  /**
   * Stands in for an operator with other rows, given where each needed column is in those. The
   * other columns get a constant, which Hive's column pruning removes.
   */
  public RelNode standIn(RelNode replaced, RelNode rows, IntUnaryOperator position) {
    List<RexNode> values = new ArrayList<>();
    for (int i = 0; i < Subplans.width(replaced); i++) {
      values.add(
          columns.get(i)
              ? Operators.column(rows, position.applyAsInt(i))
              : anyValue(new Calls(rows), Subplans.typeOf(replaced, i)));
    }
    return Calls.conform(rows, values, replaced.getRowType());
  }

  /** Hive fails on a NULL in a NOT NULL column when it merges projections. */
  private static RexNode anyValue(Calls calls, RelDataType type) {
    if (!type.isNullable() && (SqlTypeUtil.isNumeric(type) || SqlTypeUtil.isBoolean(type))) {
      return calls.literal(0);
    }
    return type.isNullable() || Expressions.isNested(type) || SqlTypeUtil.isInterval(type)
        ? calls.nullOf(type)
        : calls.string("1970-01-01");
  }

  /** Passes the requirements down from the root. */
  private static final class Analysis {
    private final Users users;
    private final IdentityHashMap<RelNode, RequiredColumns> known = new IdentityHashMap<>();

    Analysis(Users users) {
      this.users = users;
    }

    RequiredColumns on(RelNode rel) {
      RequiredColumns required = known.get(rel);
      if (required == null) {
        required =
            users.of(rel).stream()
                .map(use -> through(use.user, use.input))
                .reduce(Analysis::both)
                .orElseGet(() -> everything(rel));
        known.put(rel, required);
      }
      return required;
    }

    private static RequiredColumns both(RequiredColumns a, RequiredColumns b) {
      return new RequiredColumns(
          a.columns.union(b.columns), a.ignoresDuplicates && b.ignoresDuplicates);
    }

    private static RequiredColumns everything(RelNode rel) {
      return new RequiredColumns(ImmutableBitSet.range(Subplans.width(rel)), false);
    }

    private RequiredColumns through(RelNode parent, int input) {
      if (parent instanceof Project) {
        RequiredColumns above = on(parent);
        List<RexNode> values = ((Project) parent).getProjects();
        return reading(
            above.columns.asList().stream().map(values::get).collect(Collectors.toList()),
            above.ignoresDuplicates);
      }
      if (parent instanceof Filter) {
        return both(on(parent), reading(Plans.expressions(parent), true));
      }
      if (parent instanceof Join) {
        return throughJoin((Join) parent, input);
      }
      if (parent instanceof Aggregate) {
        return throughAggregate((Aggregate) parent);
      }
      if (parent instanceof Sort) {
        Sort sort = (Sort) parent;
        ImmutableBitSet keys = ImmutableBitSet.of(RelCollations.ordinals(sort.getCollation()));
        return both(on(sort), new RequiredColumns(keys, sort.fetch == null && sort.offset == null));
      }
      return parent instanceof Union && ((Union) parent).all
          ? on(parent)
          : everything(parent.getInput(input));
    }

    /** A window function or {@code rand()} tells equal rows apart. */
    private static RequiredColumns reading(List<RexNode> expressions, boolean ignoresDuplicates) {
      return new RequiredColumns(
          Expressions.columns(expressions),
          ignoresDuplicates
              && !RexOver.containsOver(expressions, null)
              && expressions.stream().allMatch(Hazards::isDeterministic));
    }

    private RequiredColumns throughJoin(Join join, int side) {
      RequiredColumns required = reading(Plans.expressions(join), true);
      if (side == 0 || join.getJoinType().projectsRight()) {
        required = both(required, on(join));
      }
      JoinPlan plan = JoinPlan.of(join.getJoinType(), join.getLeft(), join.getRight());
      return new RequiredColumns(
          required.columns.intersect(plan.range(side)).shift(-plan.offset(side)),
          required.ignoresDuplicates);
    }

    private RequiredColumns throughAggregate(Aggregate aggregate) {
      ImmutableBitSet.Builder columns = aggregate.getGroupSet().rebuild();
      boolean ignoresDuplicates = true;
      for (int output : on(aggregate).columns) {
        if (output >= aggregate.getGroupCount()) {
          AggregateCall call = aggregate.getAggCallList().get(output - aggregate.getGroupCount());
          columns.addAll(call.getArgList()).addAll(RelCollations.ordinals(call.getCollation()));
          if (call.hasFilter()) {
            columns.set(call.filterArg);
          }
          ignoresDuplicates &= AggregateCalls.ignoresDuplicates(call);
        }
      }
      return new RequiredColumns(columns.build(), ignoresDuplicates);
    }
  }
}
