package io.propolis.engine.review;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Refuses a firing after which a call that can fail may meet rows that it did not meet before.
 *
 * <p>A call's guards are whatever keeps rows from it: the tables that they have been joined with,
 * the conditions and limits that they have passed, and the branches of a CASE or OR before it. Each
 * call in a new operator must have all the guards of an old call of that function. Conditions are
 * compared by their form, whatever columns they read, since a rule renumbers those. A function that
 * the replaced plan lacked is the rule's own, and the rule answers for it.
 */
public final class FailureRisk {
  /** One call, and the forms of its guards. */
  private static final class Site {
    final String function;
    final Set<Object> before;

    /** The other conjuncts of its AND. Hive orders those by its estimates. */
    final Set<Object> beside;

    /** Whether Hive may compute it for all rows of one side of a join, and so before the join. */
    final boolean early;

    /** The guards that it has even if Hive computes it early. */
    final Set<Object> certain;

    Site(
        String function,
        Set<Object> before,
        Set<Object> beside,
        Set<Object> certain,
        boolean early) {
      this.certain = certain;
      this.early = early;
      this.function = function;
      this.before = before;
      this.beside = beside;
    }

    /** Returns whether this call is sure to have every guard that the old call may have had. */
    boolean isGuardedLike(Site old) {
      return certain.containsAll(old.before)
          && old.beside.stream()
              .allMatch(form -> certain.contains(form) || (!early && beside.contains(form)));
    }
  }

  private final IdentityHashMap<RelNode, Set<Object>> guardsByOperator = new IdentityHashMap<>();
  private final IdentityHashMap<RexNode, Integer> forms = new IdentityHashMap<>();
  private final Map<Object, Integer> numbers = new HashMap<>();

  private FailureRisk() {}

  /** Returns whether a plan has any call that can fail. */
  public static boolean occursIn(RelNode plan) {
    return Plans.nodes(plan).stream().anyMatch(FailureRisk::occursAt);
  }

  public static boolean occursAt(RelNode rel) {
    return Plans.expressions(rel).stream().anyMatch(FailureRisk::occursIn);
  }

  static boolean occursIn(RexNode expression) {
    return Plans.parts(expression).stream().anyMatch(FailureRisk::isHazard);
  }

  public static boolean isHazard(RexNode part) {
    return !(part instanceof RexOver || part instanceof RexSubQuery)
        && Hazards.isThrowingCall(part);
  }

  /** Judges the replacement of one subtree by another. */
  public static Verdict review(RelNode before, RelNode after) {
    List<RelNode> old = Plans.nodes(before);
    List<RelNode> now = Plans.nodes(after);
    FailureRisk risk = new FailureRisk();
    Map<String, List<Site>> built = risk.sites(without(now, old));
    if (built.isEmpty()) {
      return Verdict.yes();
    }
    // A new call stems from one that is gone; failing that, it is a copy of one that stays.
    Map<String, List<Site>> origins = risk.sites(without(old, now));
    if (!origins.keySet().containsAll(built.keySet())) {
      risk.sites(old).forEach(origins::putIfAbsent);
    }
    return built.values().stream()
        .flatMap(List::stream)
        .filter(
            site ->
                origins.getOrDefault(site.function, Collections.singletonList(site)).stream()
                    .noneMatch(site::isGuardedLike))
        .findFirst()
        .map(site -> Verdict.no(site.function + "() could fail on rows that it would now meet"))
        .orElse(Verdict.yes());
  }

  private static List<RelNode> without(List<RelNode> operators, List<RelNode> others) {
    List<RelNode> rest = new ArrayList<>(operators);
    rest.removeAll(new HashSet<>(others));
    return rest;
  }

  private Map<String, List<Site>> sites(List<RelNode> operators) {
    List<Site> found = new ArrayList<>();
    for (RelNode rel : operators) {
      Set<Object> none = Collections.emptySet();
      Plans.expressions(rel).forEach(expression -> collect(rel, expression, none, none, found));
    }
    return found.stream()
        .collect(Collectors.groupingBy(site -> site.function, TreeMap::new, Collectors.toList()));
  }

  private void collect(
      RelNode rel, RexNode expression, Set<Object> before, Set<Object> beside, List<Site> found) {
    if (!occursIn(expression)) {
      return;
    }
    if (isHazard(expression)) {
      found.add(site(rel, (RexCall) expression, before, beside));
    }
    List<RexNode> operands = Plans.operands(expression);
    Set<Object> earlier = new HashSet<>(before);
    for (int i = 0; i < operands.size(); i++) {
      RexNode operand = operands.get(i);
      Set<Object> others = new HashSet<>(beside);
      if (expression.isA(SqlKind.AND) && occursIn(operand)) {
        operands.stream().filter(it -> !it.equals(operand)).forEach(it -> others.add(form(it)));
      }
      collect(rel, operand, earlier, others, found);
      if (decidesLaterOperands(expression, i)) {
        earlier.add(form(operand));
      }
    }
  }

  private static boolean decidesLaterOperands(RexNode expression, int operand) {
    if (!(expression instanceof RexCall)) {
      return false;
    }
    String name = ((RexCall) expression).getOperator().getName().toLowerCase(Locale.ROOT);
    if (name.equals("case") || name.equals("if")) {
      return operand % 2 == 0;
    }
    return name.equals("or") || name.equals("coalesce");
  }

  private Site site(RelNode rel, RexCall call, Set<Object> before, Set<Object> beside) {
    List<RelNode> inputs = sidesRead(rel, call);
    Set<Object> guards = new HashSet<>(before);
    inputs.forEach(input -> guards.addAll(guards(input)));
    String function = call.getOperator().getName().toLowerCase(Locale.ROOT);
    boolean early = inputs.size() < rel.getInputs().size();
    if (early && !isResidual((Join) rel, call)) {
      return new Site(function, guards, Collections.emptySet(), guards, true);
    }
    Set<Object> most = new HashSet<>(guards);
    Plans.inputs(rel).forEach(input -> most.addAll(guards(input)));
    return new Site(function, most, beside, guards, early);
  }

  /** Keys and conjuncts on one side are always computed before a join; the rest only at times. */
  private static boolean isResidual(Join join, RexCall call) {
    int width = Subplans.width(join.getLeft());
    return RelOptUtil.conjunctions(join.getCondition()).stream()
        .filter(conjunct -> Plans.parts(conjunct).contains(call))
        .allMatch(
            conjunct ->
                sidesRead(join, conjunct).size() == 2
                    && !JoinKeys.keyOf(conjunct, width).isPresent());
  }

  /** Returns the inputs on whose rows an operator evaluates a part of its expressions. */
  public static List<RelNode> sidesRead(RelNode rel, RexNode part) {
    List<RelNode> inputs = Plans.inputs(rel);
    ImmutableBitSet read = RelOptUtil.InputFinder.bits(part);
    if (!(rel instanceof Join) || read.isEmpty()) {
      return inputs;
    }
    int width = inputs.get(0).getRowType().getFieldCount();
    return inputs.subList(read.nth(0) < width ? 0 : 1, read.length() > width ? 2 : 1);
  }

  /** Returns what every row of an operator's output has been through. */
  private Set<Object> guards(RelNode rel) {
    Set<Object> guards = guardsByOperator.get(rel);
    if (guards == null) {
      guards = new HashSet<>(own(rel));
      List<RelNode> inputs = Plans.inputs(rel);
      for (int i = 0; i < inputs.size(); i++) {
        if (rel instanceof Union && i > 0) {
          guards.retainAll(guards(inputs.get(i)));
        } else {
          guards.addAll(guards(inputs.get(i)));
        }
      }
      guardsByOperator.put(rel, guards);
    }
    return guards;
  }

  private List<Object> own(RelNode rel) {
    if (rel instanceof TableScan) {
      return Collections.singletonList(rel.getTable().getQualifiedName());
    }
    if (rel instanceof Sort && ((Sort) rel).fetch != null) {
      return Collections.singletonList(Sort.class);
    }
    boolean drops =
        rel instanceof Filter || (rel instanceof Join && !((Join) rel).getJoinType().isOuterJoin());
    return drops
        ? RelOptUtil.conjunctions(Plans.expressions(rel).get(0)).stream()
            .map(this::form)
            .collect(Collectors.toList())
        : Collections.emptyList();
  }

  /** Numbers an expression, alike for all that differ only in the columns that they read. */
  private Integer form(RexNode expression) {
    Integer number = forms.get(expression);
    if (number == null) {
      List<Object> key = new ArrayList<>();
      if (expression instanceof RexCall) {
        key.add(((RexCall) expression).getOperator().getName());
      } else if (expression instanceof RexLiteral) {
        key.add(expression);
      }
      Plans.operands(expression).forEach(operand -> key.add(form(operand)));
      number = numbers.computeIfAbsent(key, unused -> numbers.size());
      forms.put(expression, number);
    }
    return number;
  }
}
