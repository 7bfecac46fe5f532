package io.propolis.rules.expression;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.NestedFields;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.api.plan.Users;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Takes the fields of structs and the entries of maps out before a join or a window, where nothing
 * reads the rest. Hive shuffles the whole value, and runs a window that carries one in row mode.
 *
 * <pre>
 * Window(rec.v, rank by rec.id)        Window(v, rank by id)
 *   t                            =&gt;      Project(id = rec.id, v = rec.v) t
 * </pre>
 *
 * <p>A field depends on its row alone and never fails, so it may be read earlier. It is NULL if its
 * column is, so an outer join may pad it instead. The rule stops because fields only sink.
 */
final class ExtractFieldsEarly extends HiveRule<ExtractFieldsEarly.Step> {
  ExtractFieldsEarly() {
    super(
        Patterns.any(Project.class),
        "Takes struct fields and map entries out before a join or a window");
  }

  @Override
  protected Optional<Step> match(RelOptRuleCall call) {
    return Optional.of(new Step(call)).filter(Step::movesField);
  }

  @Override
  protected Verdict correct(Step step) {
    return Verdict.require(!step.changesSharedPlan(), "another part of the query reads those rows");
  }

  @Override
  protected RelNode rewrite(Step step, RelBuilder builder) {
    return step.build();
  }

  /** Moves a projection's fields below its own window, or else into the next operator. */
  static final class Step {
    private final RelOptRuleCall call;
    private final Project top;

    /** Those between the two, the lowest first. */
    private final List<Filter> filters = new ArrayList<>();

    private final RelNode source;

    /** The fields and columns of the source that are to be columns of what replaces it. */
    private final List<RexNode> wanted;

    Step(RelOptRuleCall call) {
      this.call = call;
      top = call.rel(0);
      List<RexNode> expressions = new ArrayList<>(top.getProjects());
      RelNode input = Plans.input(top, 0);
      for (; input instanceof Filter && !Subplans.isWindow(top); input = Plans.input(input, 0)) {
        filters.add(0, (Filter) input);
        expressions.add(((Filter) input).getCondition());
      }
      source = input;
      if (entersJoin()) {
        expressions.add(((Join) source).getCondition());
      }
      wanted = narrowest(expressions, this::canEnter);
    }

    private boolean entersJoin() {
      return source instanceof Join && !Subplans.isWindow(top);
    }

    private boolean canEnter(int column) {
      return Subplans.isWindow(top)
          || entersJoin()
          || (source instanceof Project
              && NestedFields.isColumnOrField(Plans.expressions(source).get(column))
              && shuffles(source));
    }

    private static boolean shuffles(RelNode rel) {
      return rel instanceof Join
          || Subplans.isWindow(rel)
          || ((rel instanceof Project || rel instanceof Filter) && shuffles(Plans.input(rel, 0)));
    }

    /** A column that is read whole anyway stands for its fields. */
    private static List<RexNode> narrowest(List<RexNode> expressions, IntPredicate isOpen) {
      List<RexNode> read = NestedFields.readBy(expressions);
      return read.stream()
          .map(
              it -> {
                RexInputRef column = NestedFields.columnOf(it);
                return read.contains(column) || !isOpen.test(column.getIndex()) ? column : it;
              })
          .distinct()
          .collect(Collectors.toList());
    }

    boolean movesField() {
      return wanted.stream().anyMatch(NestedFields::isField);
    }

    /** Hive computes equal parts of a plan once, for as long as they are equal. */
    boolean changesSharedPlan() {
      Users users = new Users(call);
      return !Subplans.isWindow(top)
          && (users.isShared(source) || filters.stream().anyMatch(users::isShared));
    }

    RelNode build() {
      List<RexNode> columns = new ArrayList<>();
      RelNode plan = entersJoin() ? buildJoin((Join) source, columns) : buildProjection(columns);
      List<RexNode> references = Calls.columnsOf(plan);
      for (Filter filter : filters) {
        plan = Filters.of(plan, restated(filter.getCondition(), columns, references));
      }
      List<RexNode> values = new ArrayList<>(top.getProjects());
      values.replaceAll(value -> restated(value, columns, references));
      return Calls.conform(plan, values, top.getRowType());
    }

    /** Fills in what each column of the result stands for. */
    private RelNode buildProjection(List<RexNode> columns) {
      columns.addAll(wanted);
      if (Subplans.isWindow(top)) {
        return Projections.of(source, wanted);
      }
      List<RexNode> values = new ArrayList<>(wanted);
      values.replaceAll(value -> Projections.below((Project) source, value));
      return Projections.of(source.getInput(0), values);
    }

    private RelNode buildJoin(Join join, List<RexNode> columns) {
      RelNode left = buildSide(join.getLeft(), 0, columns);
      RelNode right = buildSide(join.getRight(), Subplans.width(join.getLeft()), columns);
      List<RexNode> references = Calls.columnsOf(left);
      Calls.columnsOf(right)
          .forEach(it -> references.add(new RexInputRef(references.size(), it.getType())));
      return Joins.of(
          join.getJoinType(), left, right, restated(join.getCondition(), columns, references));
    }

    private RelNode buildSide(RelNode side, int offset, List<RexNode> columns) {
      List<RexNode> own = new ArrayList<>(wanted);
      own.removeIf(
          it -> {
            int index = NestedFields.columnOf(it).getIndex() - offset;
            return index < 0 || index >= Subplans.width(side);
          });
      if (own.stream().noneMatch(NestedFields::isField)) {
        Calls.columnsOf(side)
            .forEach(
                it ->
                    columns.add(
                        new RexInputRef(offset + ((RexInputRef) it).getIndex(), it.getType())));
        return side;
      }
      columns.addAll(own);
      own.replaceAll(
          value ->
              Expressions.substitute(
                  value, it -> RexInputRef.of(it.getIndex() - offset, side.getRowType())));
      return Projections.of(side, own);
    }

    private static RexNode restated(
        RexNode expression, List<RexNode> columns, List<RexNode> references) {
      return NestedFields.replace(
          expression,
          read ->
              columns.contains(read)
                  ? references.get(columns.indexOf(read))
                  : Expressions.substitute(read, it -> references.get(columns.indexOf(it))));
    }
  }
}
