package io.propolis.api.plan;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;

/**
 * Proves that rows are unique, from the plan and, unless {@code hive.optimize.constraints.join} is
 * off, from RELY constraints. Hive's own metadata is not used, because it takes a column for unique
 * when its statistics say so.
 */
public final class UniqueKeys {
  /** Whether rows with a NULL in one of the columns count. An equi-join never sees them. */
  private final boolean nullsCount;

  private UniqueKeys(boolean nullsCount) {
    this.nullsCount = nullsCount;
  }

  /** Returns whether grouping by the columns would leave every row in a group of its own. */
  public static boolean isUnique(RelNode rel, ImmutableBitSet columns) {
    return new UniqueKeys(true).holds(rel, columns);
  }

  /** Returns whether a look-up with {@code =} on each of the columns finds at most one row. */
  public static boolean isUniqueWhereNotNull(RelNode rel, ImmutableBitSet columns) {
    return new UniqueKeys(false).holds(rel, columns);
  }

  private boolean holds(RelNode vertex, ImmutableBitSet given) {
    RelNode rel = Plans.unwrap(vertex);
    ImmutableBitSet columns = exact(rel, given);
    if (rel instanceof TableScan) {
      return ofTable((TableScan) rel, columns);
    }
    if (rel instanceof Aggregate) {
      return ofAggregate((Aggregate) rel, columns);
    }
    if (rel instanceof Project) {
      return ofProject((Project) rel, columns);
    }
    if (rel instanceof Filter) {
      return holds(rel.getInput(0), columns.union(constants((Filter) rel)));
    }
    if (rel instanceof Join) {
      return ofJoin((Join) rel, columns);
    }
    if (rel instanceof Sort) {
      RexNode fetch = ((Sort) rel).fetch;
      return (fetch instanceof RexLiteral && RexLiteral.intValue(fetch) <= 1)
          || holds(rel.getInput(0), columns);
    }
    return rel instanceof SetOp
        && !((SetOp) rel).all
        && columns.cardinality() == Subplans.width(rel);
  }

  /** Drops the columns on whose equality Hive's operators disagree. */
  private static ImmutableBitSet exact(RelNode rel, ImmutableBitSet columns) {
    return ImmutableBitSet.of(
        columns.asList().stream()
            .filter(i -> Expressions.hasExactEquality(Subplans.typeOf(rel, i)))
            .collect(Collectors.toList()));
  }

  private boolean ofTable(TableScan scan, ImmutableBitSet columns) {
    // Hive loads only RELY constraints here. Their positions are those of the whole table.
    if (!(scan.getTable() instanceof RelOptHiveTable) || !PlanSettings.of(scan).trustsConstraints) {
      return false;
    }
    RelOptHiveTable table = (RelOptHiveTable) scan.getTable();
    ImmutableBitSet.Builder positions = ImmutableBitSet.builder();
    for (int column : columns) {
      String name = scan.getRowType().getFieldNames().get(column);
      positions.set(table.getRowType().getFieldNames().indexOf(name));
    }
    ImmutableBitSet key = positions.build();
    return nullsCount ? table.isNonNullableKey(key) : table.isKey(key);
  }

  private boolean ofAggregate(Aggregate aggregate, ImmutableBitSet columns) {
    if (aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
      return false;
    }
    ImmutableBitSet all = ImmutableBitSet.range(aggregate.getGroupCount());
    ImmutableBitSet.Builder keys = ImmutableBitSet.builder();
    columns.intersect(all).forEach(i -> keys.set(aggregate.getGroupSet().nth(i)));
    return columns.contains(all) || holds(aggregate.getInput(), keys.build());
  }

  private boolean ofProject(Project project, ImmutableBitSet columns) {
    ImmutableBitSet.Builder read = ImmutableBitSet.builder();
    List<RexOver> numberings = new ArrayList<>();
    for (int column : columns) {
      RexNode value = project.getProjects().get(column);
      source(value).ifPresent(read::set);
      if (value instanceof RexOver && Expressions.nameOf((RexOver) value).equals("row_number")) {
        numberings.add((RexOver) value);
      }
    }
    ImmutableBitSet known = read.build();
    Predicate<RexNode> isFixed =
        key ->
            key instanceof RexLiteral
                || (source(key).isPresent() && known.get(source(key).getAsInt()))
                || columns.asList().stream()
                    .map(project.getProjects()::get)
                    .anyMatch(value -> value.equals(key) && Hazards.isDeterministic(key));
    return numberings.stream()
            .anyMatch(over -> over.getWindow().partitionKeys.stream().allMatch(isFixed))
        || holds(project.getInput(), known);
  }

  /** Returns the column that a value repeats, perhaps as a wider integer. */
  public static OptionalInt source(RexNode value) {
    if (value instanceof RexInputRef) {
      return OptionalInt.of(((RexInputRef) value).getIndex());
    }
    return Expressions.isWidening(value) && SqlTypeUtil.isIntType(value.getType())
        ? source(((RexCall) value).getOperands().get(0))
        : OptionalInt.empty();
  }

  /** Returns the columns that have one value in all rows that pass a filter. */
  private static ImmutableBitSet constants(Filter filter) {
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      if (conjunct.isA(SqlKind.EQUALS)) {
        List<RexNode> operands = ((RexCall) conjunct).getOperands();
        for (int i = 0; i < 2; i++) {
          if (operands.get(i) instanceof RexLiteral
              && operands
                  .get(i)
                  .getType()
                  .getFamily()
                  .equals(operands.get(1 - i).getType().getFamily())
              && Expressions.hasExactEquality(operands.get(i).getType())) {
            source(operands.get(1 - i)).ifPresent(columns::set);
          }
        }
      } else if (keepsFirstNumber(conjunct, Plans.input(filter, 0))) {
        columns.addAll(Expressions.columns(conjunct));
      }
    }
    return columns.build();
  }

  /** Recognises {@code rn <= 1} and {@code rn < 2}, where rn is a row number. */
  private static boolean keepsFirstNumber(RexNode conjunct, RelNode input) {
    boolean strict = conjunct.isA(SqlKind.LESS_THAN);
    if (!(input instanceof Project) || !(strict || conjunct.isA(SqlKind.LESS_THAN_OR_EQUAL))) {
      return false;
    }
    OptionalInt column = source(((RexCall) conjunct).getOperands().get(0));
    RexNode bound = ((RexCall) conjunct).getOperands().get(1);
    return column.isPresent()
        && Expressions.isCall(((Project) input).getProjects().get(column.getAsInt()), "row_number")
        && bound instanceof RexLiteral
        && SqlTypeUtil.isIntType(bound.getType())
        && Long.valueOf(strict ? 2 : 1).equals(((RexLiteral) bound).getValueAs(Long.class));
  }

  private boolean ofJoin(Join join, ImmutableBitSet columns) {
    JoinRelType type = join.getJoinType();
    if (!type.projectsRight()) {
      return holds(join.getLeft(), columns);
    }
    int width = Subplans.width(join.getLeft());
    ImmutableBitSet left = columns.intersect(ImmutableBitSet.range(width));
    ImmutableBitSet right = columns.except(left).shift(-width);
    JoinKeys keys = new JoinKeys(join);
    Side first = new Side(join.getLeft(), keys.left, left, type.generatesNullsOnLeft());
    Side second = new Side(join.getRight(), keys.right, right, type.generatesNullsOnRight());
    return Plans.nodes(first.rel).size() < Plans.nodes(second.rel).size()
        ? ofSides(first, second)
        : ofSides(second, first);
  }

  /**
   * One side must be unique and never padded, and find one partner in the other. A side that is
   * unique is also found once, so the larger side needs only one of the two questions. Asking it
   * both would double the work at each join.
   */
  private boolean ofSides(Side small, Side large) {
    if (!small.padded && holds(small.rel, small.known)) {
      return findsOne(large.rel, large.keys, large.known);
    }
    return !large.padded
        && findsOne(small.rel, small.keys, small.known)
        && holds(large.rel, large.known);
  }

  /** An input of a join, its keys, and those of its columns that are given. */
  private static final class Side {
    final RelNode rel;
    final List<Integer> keys;
    final ImmutableBitSet known;
    final boolean padded;

    Side(RelNode rel, List<Integer> keys, ImmutableBitSet known, boolean padded) {
      this.rel = rel;
      this.keys = keys;
      this.known = known;
      this.padded = padded;
    }
  }

  private boolean findsOne(RelNode side, List<Integer> keys, ImmutableBitSet alsoKnown) {
    ImmutableBitSet joined = ImmutableBitSet.of(keys);
    return (alsoKnown.isEmpty() || !nullsCount)
        ? isUniqueWhereNotNull(side, joined.union(alsoKnown))
        : (isUniqueWhereNotNull(side, joined) || holds(side, joined.union(alsoKnown)));
  }
}
