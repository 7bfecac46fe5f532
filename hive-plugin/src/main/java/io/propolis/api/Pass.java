package io.propolis.api;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveRelFactories;

/**
 * Rules that run together in one Hep planner, at one place. The result is kept or dropped whole.
 *
 * <pre>{@code
 * Pass.builder("my-pass", Place.after(Phase.PPD)).rules(new MyRule()).thenPushDown().build()
 * }</pre>
 */
public final class Pass {
  /** The order in which passes run: by place, then rank, then name. */
  public static final Comparator<Pass> ORDER =
      Comparator.comparing(Pass::place).thenComparingInt(Pass::rank).thenComparing(Pass::name);

  private final String name;
  private final Place place;
  private final String family;
  private final List<RelOptRule> rules;
  private final HepMatchOrder order;
  private final int matchLimit;
  private final int rank;
  private final boolean grouped;
  private final boolean pushesDown;
  private final boolean onByDefault;

  private Pass(Builder builder) {
    name = builder.name;
    place = builder.place;
    family = builder.family;
    rules = Collections.unmodifiableList(new ArrayList<>(builder.rules));
    order = builder.order;
    matchLimit = builder.matchLimit;
    rank = builder.rank;
    grouped = builder.grouped;
    pushesDown = builder.pushesDown;
    onByDefault = builder.onByDefault;
  }

  /**
   * Starts a pass.
   *
   * @param name letters, digits, hyphens and underscores; unique on the server
   * @param place where it runs
   * @return the builder
   */
  public static Builder builder(String name, Place place) {
    return new Builder(name, place);
  }

  /**
   * Tells the name.
   *
   * @return the name, as EXPLAIN and settings use it
   */
  public String name() {
    return name;
  }

  /**
   * Tells where the pass runs.
   *
   * @return the place
   */
  public Place place() {
    return place;
  }

  /**
   * Tells the family.
   *
   * @return the name by which settings switch these rules together with their kin
   */
  public String family() {
    return family;
  }

  /**
   * Lists the rules.
   *
   * @return the rules, in order
   */
  public List<RelOptRule> rules() {
    return rules;
  }

  /**
   * Tells how the plan is walked.
   *
   * @return Hep's match order
   */
  public HepMatchOrder order() {
    return order;
  }

  /**
   * Tells when the pass stops early.
   *
   * @return the firings allowed to each rule, or to the group
   */
  public int matchLimit() {
    return matchLimit;
  }

  /**
   * Tells the position among the passes of one place.
   *
   * @return the rank; lower runs first
   */
  public int rank() {
    return rank;
  }

  /**
   * Tells how the rules run.
   *
   * @return true for one fixpoint of all rules, false for one rule after another
   */
  public boolean isGrouped() {
    return grouped;
  }

  /**
   * Tells whether Hive's {@code ppd} rules follow.
   *
   * @return true if they run again once this pass has changed the plan
   */
  public boolean pushesDown() {
    return pushesDown;
  }

  /**
   * Tells whether the pass runs unasked.
   *
   * @return false if {@code propolis.rules.enabled} must name it
   */
  public boolean isOnByDefault() {
    return onByDefault;
  }

  /**
   * Tells repairs from rewrites.
   *
   * @return true if the rules are {@link Repair}s
   */
  public boolean isRepair() {
    return rules.get(0) instanceof Repair;
  }

  /**
   * Collects a pass's properties. By default the rules run in sequence, top down, with no limit.
   */
  public static final class Builder {
    private final String name;
    private final Place place;
    private final List<RelOptRule> rules = new ArrayList<>();
    private String family;
    private HepMatchOrder order = HepMatchOrder.TOP_DOWN;
    private int matchLimit = HepProgram.MATCH_UNTIL_FIXPOINT;
    private int rank;
    private boolean grouped;
    private boolean pushesDown;
    private boolean onByDefault = true;

    private Builder(String name, Place place) {
      if (!name.matches("[\\w-]+")) {
        throw new IllegalArgumentException(
            "a pass name has only letters, digits, - and _, unlike '" + name + "'");
      }
      this.name = name;
      this.place = Objects.requireNonNull(place, "place");
      this.family = name;
    }

    /**
     * Adds rules. A Calcite rule that would build Calcite's logical operators is made to build
     * Hive's.
     *
     * @param more {@link HiveRule}s, or plain rules of Calcite or Hive
     * @return this builder
     */
    public Builder rules(RelOptRule... more) {
      for (RelOptRule rule : more) {
        rules.add(buildingHiveOperators(rule));
      }
      return this;
    }

    private static RelOptRule buildingHiveOperators(RelOptRule rule) {
      if (rule instanceof RelRule && rule.relBuilderFactory.equals(RelFactories.LOGICAL_BUILDER)) {
        RelRule.Config config = ((RelRule<?>) rule).config;
        return config.withRelBuilderFactory(HiveRelFactories.HIVE_BUILDER).toRule();
      }
      return rule;
    }

    /**
     * Sets the family.
     *
     * @param familyName by default the pass's name
     * @return this builder
     */
    public Builder family(String familyName) {
      family = Objects.requireNonNull(familyName, "family");
      return this;
    }

    /**
     * Sets how the plan is walked.
     *
     * @param matchOrder one of Hep's orders
     * @return this builder
     */
    public Builder order(HepMatchOrder matchOrder) {
      order = Objects.requireNonNull(matchOrder, "order");
      return this;
    }

    /**
     * Stops each rule, or the group, after so many firings. What was done until then is kept.
     *
     * @param firings at least 1
     * @return this builder
     */
    public Builder matchLimit(int firings) {
      if (firings < 1) {
        throw new IllegalArgumentException("a match limit is at least 1, unlike " + firings);
      }
      matchLimit = firings;
      return this;
    }

    /**
     * Orders this pass among those of its place.
     *
     * @param position lower runs first; by default 0
     * @return this builder
     */
    public Builder rank(int position) {
      rank = position;
      return this;
    }

    /**
     * Runs the rules as one group, to a common fixpoint.
     *
     * @return this builder
     */
    public Builder grouped() {
      grouped = true;
      return this;
    }

    /**
     * Runs Hive's {@code ppd} rules again if this pass changed the plan, so that filters it added
     * sink to the scans. Has no effect at places that {@code ppd} still follows.
     *
     * @return this builder
     */
    public Builder thenPushDown() {
      pushesDown = true;
      return this;
    }

    /**
     * Keeps the pass off until {@code propolis.rules.enabled} names it, its family or its rules.
     *
     * @return this builder
     */
    public Builder offByDefault() {
      onByDefault = false;
      return this;
    }

    /**
     * Finishes the pass.
     *
     * @return the pass
     * @throws IllegalStateException if it has no rules, or both repairs and rewrites
     */
    public Pass build() {
      if (rules.isEmpty()) {
        throw new IllegalStateException("pass " + name + " has no rules");
      }
      if (rules.stream().map(Repair.class::isInstance).distinct().count() > 1) {
        throw new IllegalStateException("pass " + name + " mixes repairs and rewrites");
      }
      return new Pass(this);
    }
  }
}
