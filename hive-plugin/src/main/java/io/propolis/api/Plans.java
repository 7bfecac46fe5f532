package io.propolis.api;

import io.propolis.api.spi.Steps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;

/**
 * Walks plans whose inputs may be wrapped in the planner's vertices. Each visit counts against
 * {@code propolis.limit.steps}, so an analysis that runs away is stopped here.
 */
public final class Plans {
  private Plans() {}

  /**
   * Looks through a planner vertex.
   *
   * @param rel an operator or a vertex
   * @return the operator
   */
  public static RelNode unwrap(RelNode rel) {
    Steps.take();
    return rel instanceof HepRelVertex ? ((HepRelVertex) rel).getCurrentRel() : rel;
  }

  /**
   * Reaches an input.
   *
   * @param rel an operator or a vertex
   * @param index which input
   * @return the operator that it reads
   */
  public static RelNode input(RelNode rel, int index) {
    return unwrap(unwrap(rel).getInput(index));
  }

  /**
   * Reaches all inputs.
   *
   * @param rel an operator or a vertex
   * @return the operators that it reads
   */
  public static List<RelNode> inputs(RelNode rel) {
    return unwrap(rel).getInputs().stream().map(Plans::unwrap).collect(Collectors.toList());
  }

  /**
   * Lists a plan's operators.
   *
   * @param root an operator or a vertex
   * @return each operator once, even if it is shared, the root first
   */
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

  /**
   * Lists an operator's expressions.
   *
   * @param rel an operator
   * @return those of a projection, the condition of a filter or join, and otherwise none
   */
  public static List<RexNode> expressions(RelNode rel) {
    Steps.take();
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

  /**
   * Tells a join that can hash or sort its inputs from a cross product.
   *
   * @param left the join's left input
   * @param condition its condition
   * @return whether a conjunct equates something of one input with something of the other
   */
  public static boolean hasKey(RelNode left, RexNode condition) {
    int width = left.getRowType().getFieldCount();
    return RelOptUtil.conjunctions(condition).stream()
        .filter(
            conjunct -> conjunct.isA(SqlKind.EQUALS) || conjunct.isA(SqlKind.IS_NOT_DISTINCT_FROM))
        .map(RelOptUtil.InputFinder::bits)
        .anyMatch(read -> read.length() > width && read.nextSetBit(0) < width);
  }

  /**
   * Lists what an expression is computed from.
   *
   * @param expression any expression
   * @return the arguments of a call, with the keys of its window; the struct of a field; else none
   */
  public static List<RexNode> operands(RexNode expression) {
    Steps.take();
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
    return operands;
  }

  /**
   * Lists an expression's parts.
   *
   * @param expression any expression
   * @return the expression and all below it, a shared object once
   */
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
    return parts;
  }

  /**
   * Copies a plan out of its planner, which is left untouched.
   *
   * @param root an operator or a vertex
   * @return the same plan without vertices
   */
  public static RelNode detach(RelNode root) {
    return detach(unwrap(root), new IdentityHashMap<>());
  }

  private static RelNode detach(RelNode rel, IdentityHashMap<RelNode, RelNode> copies) {
    RelNode copy = copies.get(rel);
    if (copy == null) {
      List<RelNode> inputs = new ArrayList<>();
      inputs(rel).forEach(input -> inputs.add(detach(input, copies)));
      copy = inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
      copies.put(rel, copy);
    }
    return copy;
  }
}
