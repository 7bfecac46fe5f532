package io.propolis.api;

import io.propolis.api.spi.StepCounter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/**
 * Walks plans whose inputs may be wrapped in the planner's vertices. Each visit counts against
 * {@code propolis.limit.steps}, so an analysis that runs away is stopped here.
 */
public final class Plans {
  private Plans() {}

  /** Counts one visit, for a walk that does not go through this class. */
  public static void countStep() {
    StepCounter.take();
  }

  /** Returns the operator in a planner vertex, or an operator itself. */
  public static RelNode unwrap(RelNode rel) {
    StepCounter.take();
    return rel instanceof HepRelVertex ? ((HepRelVertex) rel).getCurrentRel() : rel;
  }

  /** Returns the operator of one input. */
  public static RelNode input(RelNode rel, int index) {
    return unwrap(unwrap(rel).getInput(index));
  }

  /** Returns the operators of all inputs. */
  public static List<RelNode> inputs(RelNode rel) {
    return unwrap(rel).getInputs().stream().map(Plans::unwrap).collect(Collectors.toList());
  }

  /** Lists a plan's operators, the root first, and a shared one once. */
  public static List<RelNode> nodes(RelNode root) {
    Set<RelNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<RelNode> nodes = new ArrayList<>();
    nodes.add(unwrap(root));
    for (int i = 0; i < nodes.size(); i++) {
      for (RelNode input : nodes.get(i).getInputs()) {
        RelNode operator = unwrap(input);
        if (seen.add(operator)) {
          nodes.add(operator);
        }
      }
    }
    return nodes;
  }

  /** Lists a projection's expressions, or the condition of a filter or join; otherwise nothing. */
  public static List<RexNode> expressions(RelNode rel) {
    StepCounter.take();
    if (rel instanceof Project) {
      return ((Project) rel).getProjects();
    }
    if (rel instanceof Filter) {
      return Collections.singletonList(((Filter) rel).getCondition());
    }
    if (rel instanceof Join) {
      return Collections.singletonList(((Join) rel).getCondition());
    }
    return Collections.emptyList();
  }

  /** Lists the arguments of a call, with the keys of its window, or the struct of a field. */
  public static List<RexNode> operands(RexNode expression) {
    StepCounter.take();
    if (expression instanceof RexFieldAccess) {
      return Collections.singletonList(((RexFieldAccess) expression).getReferenceExpr());
    }
    if (!(expression instanceof RexOver)) {
      return expression instanceof RexCall
          ? ((RexCall) expression).getOperands()
          : Collections.emptyList();
    }
    RexOver over = (RexOver) expression;
    List<RexNode> operands = new ArrayList<>(over.getOperands());
    operands.addAll(over.getWindow().partitionKeys);
    over.getWindow().orderKeys.forEach(key -> operands.add(key.left));
    return Collections.unmodifiableList(operands);
  }

  /** Lists an expression and all below it, a shared object once. */
  public static List<RexNode> parts(RexNode expression) {
    if (operands(expression).isEmpty()) {
      return Collections.singletonList(expression);
    }
    Set<RexNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<RexNode> parts = new ArrayList<>();
    parts.add(expression);
    for (int i = 0; i < parts.size(); i++) {
      for (RexNode operand : operands(parts.get(i))) {
        if (seen.add(operand)) {
          parts.add(operand);
        }
      }
    }
    return Collections.unmodifiableList(parts);
  }

  /** Copies a plan out of its planner, without the vertices. The planner is left untouched. */
  public static RelNode detach(RelNode root) {
    return editBottomUp(root, UnaryOperator.identity());
  }

  /**
   * Edits each operator of a plan once, after its inputs. What is shared stays shared. The result
   * has no vertices, and is the root itself if that had none and nothing was edited.
   */
  public static RelNode editBottomUp(RelNode root, UnaryOperator<RelNode> edit) {
    return editBottomUp(root, rel -> true, (original, rebuilt) -> edit.apply(rebuilt));
  }

  /**
   * Edits the upper part of a plan in the same way.
   *
   * @param root an operator or a vertex
   * @param descends tells the operators whose inputs are to be edited too
   * @param edit gets an operator as it was, and as it is over its edited inputs
   * @return the edited plan
   */
  public static RelNode editBottomUp(
      RelNode root, Predicate<RelNode> descends, BinaryOperator<RelNode> edit) {
    return editBottomUp(unwrap(root), descends, edit, new IdentityHashMap<>());
  }

  private static RelNode editBottomUp(
      RelNode rel,
      Predicate<RelNode> descends,
      BinaryOperator<RelNode> edit,
      IdentityHashMap<RelNode, RelNode> done) {
    RelNode result = done.get(rel);
    if (result == null) {
      List<RelNode> inputs = new ArrayList<>(rel.getInputs());
      if (descends.test(rel)) {
        inputs.replaceAll(input -> editBottomUp(unwrap(input), descends, edit, done));
      }
      result =
          edit.apply(
              rel, inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs));
      done.put(rel, result);
    }
    return result;
  }
}
