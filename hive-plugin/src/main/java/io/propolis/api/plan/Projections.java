package io.propolis.api.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveProject;

/** Builds the projections that {@code RelBuilder} would drop or merge. */
public final class Projections {
  private Projections() {}

  /** Projects values. A column that is only repeated keeps its name, as far as that is unique. */
  public static RelNode of(RelNode input, List<RexNode> expressions) {
    List<RexNode> values = withNullsOf(input, expressions);
    List<String> names = new ArrayList<>();
    for (RexNode value : values) {
      names.add(
          value instanceof RexInputRef
              ? input.getRowType().getFieldNames().get(((RexInputRef) value).getIndex())
              : "$f" + names.size());
    }
    RelDataType rowType =
        RexUtil.createStructType(
            input.getCluster().getTypeFactory(), values, names, SqlValidatorUtil.EXPR_SUGGESTER);
    return HiveProject.create(input.getCluster(), input, values, rowType, Collections.emptyList());
  }

  /** Projects some of the columns, in their order. */
  public static RelNode select(RelNode input, ImmutableBitSet columns) {
    List<RexNode> values = new ArrayList<>();
    for (int column : columns) {
      values.add(RexInputRef.of(column, input.getRowType()));
    }
    return of(input, values);
  }

  /**
   * Lets each bare column be NULL if the input's may be. A reference may have been made before its
   * input was, as to a key that grouping sets then leave out.
   */
  static List<RexNode> withNullsOf(RelNode input, List<RexNode> expressions) {
    List<RexNode> values = new ArrayList<>(expressions);
    values.replaceAll(
        value -> {
          if (!(value instanceof RexInputRef) || value.getType().isNullable()) {
            return value;
          }
          RexNode actual = RexInputRef.of(((RexInputRef) value).getIndex(), input.getRowType());
          return actual.getType().isNullable() ? actual : value;
        });
    return values;
  }

  /**
   * Wraps a plan in a projection of all its columns, which becomes a subquery with an alias of its
   * own.
   */
  public static RelNode identity(RelNode input) {
    List<RexNode> columns =
        new ArrayList<>(input.getCluster().getRexBuilder().identityProjects(input.getRowType()));
    return HiveProject.create(
        input.getCluster(), input, columns, input.getRowType(), Collections.emptyList());
  }

  /** Restates an expression on a projection's columns on those of its input. */
  public static RexNode below(Project project, RexNode expression) {
    return Expressions.substitute(
        expression, column -> project.getProjects().get(column.getIndex()));
  }

  /** Projects all columns, and further values after them. */
  public static RelNode appending(RelNode input, List<RexNode> values) {
    List<RexNode> all = Calls.columnsOf(input);
    all.addAll(values);
    return of(input, all);
  }

  /** Projects all columns, and further values after them. */
  public static RelNode appending(RelNode input, RexNode... values) {
    return appending(input, Arrays.asList(values));
  }

  /** Projects all columns under other names. */
  public static RelNode renamed(RelNode input, List<String> names) {
    RelOptCluster cluster = input.getCluster();
    List<RexNode> columns = Calls.columnsOf(input);
    RelDataType rowType = RexUtil.createStructType(cluster.getTypeFactory(), columns, names, null);
    return HiveProject.create(cluster, input, columns, rowType, Collections.emptyList());
  }
}
