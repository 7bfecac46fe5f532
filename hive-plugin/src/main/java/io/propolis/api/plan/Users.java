package io.propolis.api.plan;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.linq4j.Ord;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/** Who reads each operator of a plan, from one walk of it. */
public final class Users {
  /** One input of one operator. */
  public static final class Use {
    /** The operator that reads. */
    public final RelNode user;

    /** Which of its inputs this is. */
    public final int input;

    private Use(RelNode user, int input) {
      this.user = user;
      this.input = input;
    }
  }

  private final IdentityHashMap<RelNode, List<Use>> uses = new IdentityHashMap<>();

  /** Walks the whole plan that a rule is called on. */
  public Users(RelOptRuleCall call) {
    for (RelNode user : Plans.nodes(Objects.requireNonNull(call.getPlanner().getRoot()))) {
      Ord.forEach(
          Plans.inputs(user),
          (input, i) -> uses.computeIfAbsent(input, it -> new ArrayList<>()).add(new Use(user, i)));
    }
  }

  /** Lists the uses of an operator; none for the root. */
  public List<Use> of(RelNode operator) {
    return uses.getOrDefault(Plans.unwrap(operator), Collections.emptyList());
  }

  /** Answers as {@link Subplans#isShared}. */
  public boolean isShared(RelNode operator) {
    return of(operator).size() > 1;
  }
}
