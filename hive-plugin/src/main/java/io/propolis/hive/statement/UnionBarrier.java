package io.propolis.hive.statement;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexOver;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.ASTBuilder;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;

/**
 * Shuffles the rows of a UNION ALL before they are written.
 *
 * <p>Hive runs all that follows a union once in each branch, up to the next shuffle. If that
 * includes the file sink, each branch gets a folder {@code HIVE_UNION_SUBDIR_n}, an ACID table
 * refuses to be overwritten, and {@code surrogate_key()} repeats itself, since the branches' tasks
 * have the same numbers. A {@code DISTRIBUTE BY} over the union gives the write one vertex again.
 *
 * <p>Hive 4.0 has no operator for that clause, so a projection marks the place by the name of its
 * first column, and the clause is added to the AST.
 */
public final class UnionBarrier {
  private static final String MARK = "$shuffled";

  private UnionBarrier() {}

  /** Counts the branches that unions may bring to a sink above the plan without a shuffle. */
  static int branchesAtSink(RelNode plan) {
    return branches(exposedUnions(plan, true));
  }

  private static int branches(Set<RelNode> unions) {
    return unions.isEmpty()
        ? 0
        : unions.stream().mapToInt(union -> union.getInputs().size() - 1).sum() + 1;
  }

  /** Returns whether a union in a place of the plan would need a shuffle. */
  public static boolean wouldShuffle(CalcitePlanner planner, RelNode plan, RelNode place) {
    return FinalPlan.writes(planner) && exposed(plan, true).contains(place);
  }

  /** Puts a shuffle above each union that needs one. */
  static RelNode insert(RelNode plan) {
    Set<RelNode> unions = exposedUnions(plan, false);
    return edit(plan, unions, (was, now) -> marked(now));
  }

  /**
   * Leaves the outermost unions their folders, up to a number. Those inside them get a shuffle, and
   * so do the branches that are too many, together.
   */
  static RelNode insertBeyond(RelNode plan, int folders) {
    Set<RelNode> outermost = exposedUnions(plan, false);
    AtomicInteger surplus = new AtomicInteger(branches(outermost) - folders);
    return edit(
        plan,
        exposedUnions(plan, true),
        (was, now) -> {
          if (!outermost.contains(was)) {
            return marked(now);
          }
          int fewer = Math.max(0, Math.min(surplus.get(), now.getInputs().size() - 1));
          surplus.addAndGet(-fewer);
          return fewer == 0 ? now : withLastMerged(now, fewer + 1);
        });
  }

  private static RelNode withLastMerged(RelNode union, int count) {
    List<RelNode> inputs = new ArrayList<>(union.getInputs());
    if (count == inputs.size()) {
      return marked(union);
    }
    List<RelNode> last = inputs.subList(inputs.size() - count, inputs.size());
    RelNode merged = marked(Subplans.unionAll(new ArrayList<>(last)));
    last.clear();
    inputs.add(merged);
    return union.copy(union.getTraitSet(), inputs);
  }

  private static RelNode edit(RelNode plan, Set<RelNode> unions, BinaryOperator<RelNode> change) {
    return unions.isEmpty()
        ? plan
        : Plans.editBottomUp(
            plan, rel -> true, (was, now) -> unions.contains(was) ? change.apply(was, now) : now);
  }

  private static Set<RelNode> exposedUnions(RelNode plan, boolean throughUnions) {
    Set<RelNode> unions = exposed(plan, throughUnions);
    unions.removeIf(rel -> !(rel instanceof Union));
    return unions;
  }

  /** Lists the operators that may run in one vertex with the sink, or with a stateful function. */
  private static Set<RelNode> exposed(RelNode plan, boolean throughUnions) {
    Deque<RelNode> open = new ArrayDeque<>();
    open.add(Plans.unwrap(plan));
    Plans.nodes(plan).stream()
        .filter(rel -> !Plans.expressions(rel).stream().allMatch(Hazards::isDeterministic))
        .forEach(rel -> open.addAll(Plans.inputs(rel)));
    Set<RelNode> found = new HashSet<>();
    while (!open.isEmpty()) {
      RelNode rel = open.pop();
      if (found.add(rel) && !shuffles(rel) && (throughUnions || !(rel instanceof Union))) {
        open.addAll(Plans.inputs(rel));
      }
    }
    return found;
  }

  /** A join does not count, since it may become a map join. */
  private static boolean shuffles(RelNode rel) {
    return rel instanceof Aggregate
        || rel instanceof Sort
        || rel instanceof Exchange
        || (rel instanceof Project && RexOver.containsOver(((Project) rel).getProjects(), null));
  }

  private static RelNode marked(RelNode union) {
    List<String> names = new ArrayList<>();
    union.getRowType().getFieldList().forEach(field -> names.add(MARK + field.getIndex()));
    return Projections.renamed(
        Projections.renamed(union, names), union.getRowType().getFieldNames());
  }

  /** Adds the clause to each query block that a marked projection has become. */
  public static void spellOut(ASTNode query) {
    if (!Statement.current().filter(Statement::hasChangedPlan).isPresent()) {
      return;
    }
    Deque<ASTNode> open = new ArrayDeque<>(Collections.singleton(query));
    while (!open.isEmpty()) {
      ASTNode node = open.pop();
      if (isMarked(node)) {
        node.getParent().addChild(distributeBy(node));
      }
      for (int i = 0; i < node.getChildCount(); i++) {
        open.add((ASTNode) node.getChild(i));
      }
    }
  }

  private static boolean isMarked(ASTNode node) {
    return Tokens.is(node, "TOK_SELECT")
        && node.getChild(0).getChildCount() == 2
        && node.getChild(0).getChild(1).getText().equals(MARK + 0);
  }

  /** Equal rows go to one reducer, so that a task which runs again sends them the same way. */
  private static ASTNode distributeBy(ASTNode select) {
    ASTNode hash = ASTBuilder.createAST(Tokens.type("TOK_FUNCTION"), "TOK_FUNCTION");
    hash.addChild(ASTBuilder.createAST(Tokens.type("Identifier"), "hash"));
    for (int i = 0; i < select.getChildCount(); i++) {
      hash.addChild(ASTBuilder.unqualifiedName(MARK + i));
    }
    ASTNode clause = ASTBuilder.createAST(Tokens.type("TOK_DISTRIBUTEBY"), "TOK_DISTRIBUTEBY");
    clause.addChild(hash);
    return clause;
  }
}
