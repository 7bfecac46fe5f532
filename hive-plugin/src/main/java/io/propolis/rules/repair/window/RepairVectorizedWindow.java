package io.propolis.rules.repair.window;

import io.propolis.api.Plans;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.FunctionProperty;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps a vectorized window function from reading and returning the wrong columns.
 *
 * <p>Hive's operator buffers a partition without the partition keys that it does not order by, and
 * renumbers the other columns. Three things go wrong. It puts those keys back in the order of the
 * input's columns, whatever PARTITION BY says. A function of such a key reads another column. And
 * of a computed argument, only the outermost call is renumbered.
 *
 * <p>So the keys are listed in the order of the columns, which leaves the partitions as they are,
 * and those arguments become columns of their own. Whether a window is vectorized is decided later,
 * so every window of this form is changed. Ranking functions buffer nothing, and are safe.
 */
public final class RepairVectorizedWindow extends RepairRule<Project> {
  /** Creates the rule. */
  public RepairVectorizedWindow() {
    super(
        Project.class,
        RepairVectorizedWindow::isEndangered,
        "Keeps a vectorized window from mixing up its partition keys and arguments");
  }

  private static boolean isEndangered(Project project) {
    return Subplans.hasWindow(project, over -> isMisread(over, project));
  }

  private static boolean isMisread(RexOver over, Project project) {
    if (FunctionProperty.RANKING.holdsFor(over)) {
      return false;
    }
    RexWindow window = over.getWindow();
    return !keysInColumnOrder(window).equals(window.partitionKeys)
        || over.getOperands().stream().anyMatch(argument -> needsOwnColumn(argument, window))
        || (isJoin(Plans.input(project, 0))
            && window.partitionKeys.stream().filter(key -> isUnbuffered(key, window)).count() > 1);
  }

  /** Hive may swap the inputs of a join, so the order of its columns is not known. */
  private static boolean isJoin(RelNode input) {
    return input instanceof Filter ? isJoin(Plans.input(input, 0)) : input instanceof Join;
  }

  private static boolean isUnbuffered(RexNode value, RexWindow window) {
    return value instanceof RexInputRef
        && window.partitionKeys.contains(value)
        && window.orderKeys.stream().noneMatch(key -> key.left.equals(value));
  }

  private static List<RexNode> keysInColumnOrder(RexWindow window) {
    return window.partitionKeys.stream()
        .sorted(
            Comparator.comparingInt(
                key ->
                    isUnbuffered(key, window) ? ((RexInputRef) key).getIndex() : Integer.MAX_VALUE))
        .collect(Collectors.toList());
  }

  /** LAG and LEAD within an argument have no meaning outside the window. */
  private static boolean needsOwnColumn(RexNode argument, RexWindow window) {
    return isUnbuffered(argument, window)
        || (argument instanceof RexCall
            && !Expressions.columns(argument).isEmpty()
            && !Expressions.contains(
                argument,
                part ->
                    part instanceof RexOver
                        || Expressions.isCall(part, "lag")
                        || Expressions.isCall(part, "lead")));
  }

  @Override
  protected RelNode rewrite(Project project, RelBuilder builder) {
    List<RexNode> arguments = new ArrayList<>();
    RexShuttle everyWindow =
        new RexShuttle() {
          @Override
          public RexNode visitOver(RexOver over) {
            return new OneWindow(project, over.getWindow(), arguments).visitOver(over);
          }
        };
    List<RexNode> values = everyWindow.apply(project.getProjects());
    List<RexNode> columns = Calls.columnsOf(project.getInput());
    columns.addAll(arguments);
    ImmutableBitSet read = Expressions.columns(values);
    RelNode input =
        Projections.of(
            project.getInput(),
            read.asList().stream().map(columns::get).collect(Collectors.toList()));
    List<RexNode> renumbered = new ArrayList<>(values);
    renumbered.replaceAll(
        value ->
            Expressions.substitute(
                value, old -> RexInputRef.of(read.indexOf(old.getIndex()), input.getRowType())));
    return project.copy(project.getTraitSet(), input, renumbered, project.getRowType());
  }

  /** Rewrites one window function, and collects the arguments that are to become columns. */
  private static final class OneWindow extends RexShuttle {
    private final Project project;
    private final RexWindow window;
    private final List<RexNode> arguments;

    OneWindow(Project project, RexWindow window, List<RexNode> arguments) {
      this.project = project;
      this.window = window;
      this.arguments = arguments;
    }

    @Override
    public RexWindow visitWindow(RexWindow old) {
      RexBuilder rexBuilder = project.getCluster().getRexBuilder();
      return rexBuilder.makeWindow(
          keysInColumnOrder(old),
          old.orderKeys,
          old.getLowerBound(),
          old.getUpperBound(),
          old.isRows());
    }

    @Override
    public RexNode visitCall(RexCall call) {
      return asColumn(call);
    }

    @Override
    public RexNode visitInputRef(RexInputRef column) {
      return asColumn(column);
    }

    private RexNode asColumn(RexNode argument) {
      if (!needsOwnColumn(argument, window)) {
        return argument;
      }
      // A shuffle would send a plain copy of a key only once, as the key.
      arguments.add(
          argument instanceof RexInputRef ? new Calls(project).recomputed(argument) : argument);
      int column = Subplans.width(project.getInput()) + arguments.size() - 1;
      return new RexInputRef(column, arguments.get(arguments.size() - 1).getType());
    }
  }
}
