package io.propolis.estimate.metastore;

import io.propolis.api.Plans;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.jspecify.annotations.Nullable;

/** Follows the columns of some tables up a plan, and notes what its operators do with them. */
final class ColumnUses {
  /** A column, through all the operators that pass it on unchanged. */
  static final class Value {
    /** The columns of which a union makes this one. */
    private final List<Value> branches = new ArrayList<>();

    /** Leads to the one value that stands for all which can pass conditions to each other. */
    private @Nullable Value leader;

    /** In a leader, counts the conditions on all those values. */
    private int conditions;

    /** Counts those that the filter on this column's scan prunes by. */
    private int ownConditions;

    private boolean used;
    private boolean joinKey;

    boolean isUsed() {
      return used;
    }

    /** Returns whether Hive will test it for NULL below a join. */
    boolean isJoinKey() {
      return joinKey;
    }

    boolean isRestrictedElsewhere() {
      return leader().conditions > ownConditions;
    }

    private Value leader() {
      Value first = this;
      while (first.leader != null) {
        first = first.leader;
      }
      leader = first.equals(this) ? null : first;
      return first;
    }

    private void link(Value other) {
      Value theirs = other.leader();
      Value ours = leader();
      if (!ours.equals(theirs)) {
        theirs.conditions += ours.conditions;
        ours.leader = theirs;
      }
    }

    private void use() {
      if (!used) {
        used = true;
        branches.forEach(Value::use);
      }
    }

    private void restrict() {
      use();
      leader().conditions++;
    }

    private void rejectNull() {
      use();
      if (!joinKey) {
        joinKey = true;
        branches.forEach(Value::rejectNull);
      }
    }
  }

  private final IdentityHashMap<RelNode, List<Value>> outputs = new IdentityHashMap<>();
  private final List<PartitionedRead> reads = new ArrayList<>();

  private final Predicate<Table> followed;

  private ColumnUses(Predicate<Table> followed) {
    this.followed = followed;
  }

  /** Lists a plan's reads of partitioned tables, but for those in subquery expressions. */
  static List<PartitionedRead> partitionedReads(RelNode plan) {
    ColumnUses uses = new ColumnUses(Table::isPartitioned);
    if (Plans.nodes(plan).stream().anyMatch(uses::isFollowed)) {
      uses.of(Plans.unwrap(plan));
    }
    return uses.reads;
  }

  /** Names the columns of a table that a plan looks at or returns, outside subquery expressions. */
  static List<String> columnsRead(RelNode plan, Table table) {
    ColumnUses uses =
        new ColumnUses(it -> it.getFullyQualifiedName().equals(table.getFullyQualifiedName()));
    uses.of(Plans.unwrap(plan)).forEach(Value::use);
    List<FieldSchema> columns = table.getAllCols();
    return IntStream.range(0, columns.size())
        .filter(column -> uses.reads.stream().anyMatch(read -> read.isUsed(column)))
        .mapToObj(column -> columns.get(column).getName())
        .collect(Collectors.toList());
  }

  private boolean isFollowed(RelNode rel) {
    return rel instanceof HiveTableScan
        && followed.test(PartitionedRead.tableOf((HiveTableScan) rel).getHiveTableMD());
  }

  private List<Value> of(RelNode rel) {
    List<Value> values = outputs.get(rel);
    if (values == null) {
      values = follow(rel);
      outputs.put(rel, values);
    }
    return values;
  }

  private List<Value> follow(RelNode rel) {
    if (isFollowed(rel)) {
      return read((HiveTableScan) rel, rel.getCluster().getRexBuilder().makeLiteral(true));
    }
    if (rel instanceof Filter && isFollowed(Plans.input(rel, 0))) {
      return read((HiveTableScan) Plans.input(rel, 0), ((Filter) rel).getCondition());
    }
    if (rel instanceof Sort
        && ((Sort) rel).fetch instanceof RexLiteral
        && RexLiteral.intValue(((Sort) rel).fetch) == 0) {
      return fresh(rel);
    }
    List<Value> inputs = new ArrayList<>();
    Plans.inputs(rel).forEach(input -> inputs.addAll(of(input)));
    if (rel instanceof Project) {
      return Plans.expressions(rel).stream()
          .map(expression -> computed(expression, inputs))
          .collect(Collectors.toList());
    }
    if (rel instanceof Filter || rel instanceof Join || rel instanceof Sort) {
      for (RexNode condition : Plans.expressions(rel)) {
        RelOptUtil.conjunctions(condition).forEach(conjunct -> test(rel, conjunct, inputs));
      }
      return inputs.subList(0, rel.getRowType().getFieldCount());
    }
    if (rel instanceof Aggregate) {
      return grouped((Aggregate) rel, inputs);
    }
    if (rel instanceof SetOp) {
      return combined((SetOp) rel, inputs);
    }
    inputs.forEach(Value::restrict);
    return fresh(rel);
  }

  private List<Value> read(HiveTableScan scan, RexNode filter) {
    List<Value> columns = fresh(scan);
    PartitionedRead read = new PartitionedRead(scan, filter, columns);
    reads.add(read);
    for (RexNode conjunct : RelOptUtil.conjunctions(filter)) {
      ImmutableBitSet tested = RelOptUtil.InputFinder.bits(conjunct);
      if (isNotNullTest(conjunct)) {
        columns.get(tested.nth(0)).rejectNull();
      } else {
        for (int column : tested) {
          columns.get(column).restrict();
          columns.get(column).ownConditions += read.partitionColumns().contains(tested) ? 1 : 0;
        }
      }
    }
    return columns;
  }

  private static List<Value> fresh(RelNode rel) {
    return Stream.generate(Value::new)
        .limit(rel.getRowType().getFieldCount())
        .collect(Collectors.toList());
  }

  private static Value computed(RexNode expression, List<Value> inputs) {
    if (expression instanceof RexInputRef) {
      return inputs.get(((RexInputRef) expression).getIndex());
    }
    Value result = new Value();
    ImmutableBitSet arguments = RelOptUtil.InputFinder.bits(expression);
    for (int argument : arguments) {
      inputs.get(argument).use();
      result.link(inputs.get(argument));
    }
    if (arguments.isEmpty()) {
      // A constant restricts what it is joined with.
      result.restrict();
    }
    return result;
  }

  private static void test(RelNode rel, RexNode conjunct, List<Value> inputs) {
    ImmutableBitSet tested = RelOptUtil.InputFinder.bits(conjunct);
    if (isNotNullTest(conjunct) || (conjunct.isA(SqlKind.EQUALS) && isOnBareColumns(conjunct))) {
      for (int column : tested) {
        Value value = inputs.get(column);
        value.link(inputs.get(tested.nth(0)));
        value.use();
        if (!isPreserved(rel, column)) {
          value.rejectNull();
        }
      }
    } else {
      tested.forEach(column -> inputs.get(column).restrict());
    }
  }

  private static boolean isNotNullTest(RexNode conjunct) {
    return conjunct.isA(SqlKind.IS_NOT_NULL) && isOnBareColumns(conjunct);
  }

  private static boolean isOnBareColumns(RexNode call) {
    return Plans.operands(call).stream().allMatch(RexInputRef.class::isInstance);
  }

  private static boolean isPreserved(RelNode rel, int column) {
    return rel instanceof Join
        && Joins.preserves(
            ((Join) rel).getJoinType(), column < Subplans.width(rel.getInput(0)) ? 0 : 1);
  }

  private static List<Value> grouped(Aggregate aggregate, List<Value> inputs) {
    List<Value> values = fresh(aggregate);
    int position = 0;
    for (int key : aggregate.getGroupSet()) {
      inputs.get(key).use();
      values.set(position++, inputs.get(key));
    }
    aggregate.getAggCallList().forEach(call -> call.getArgList().forEach(i -> inputs.get(i).use()));
    return values;
  }

  private static List<Value> combined(SetOp setOp, List<Value> inputs) {
    List<Value> values = fresh(setOp);
    for (int i = 0; i < inputs.size(); i++) {
      Value value = values.get(i % values.size());
      value.branches.add(inputs.get(i));
      value.link(inputs.get(i));
    }
    if (!(setOp instanceof Union && setOp.all)) {
      values.forEach(Value::use);
    }
    return values;
  }
}
