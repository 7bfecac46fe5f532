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

  /** Starts a pass. Its name has letters, digits, hyphens and underscores, and is unique. */
  public static Builder builder(String name, Place place) {
    return new Builder(name, place);
  }

  /** Returns the name that EXPLAIN and settings use. */
  public String name() {
    return name;
  }

  /** Returns where the pass runs. */
  public Place place() {
    return place;
  }

  /** Returns the name by which settings switch these rules together with related ones. */
  public String family() {
    return family;
  }

  /** Returns the rules, in order. */
  public List<RelOptRule> rules() {
    return rules;
  }

  /** Returns Hep's match order. */
  public HepMatchOrder order() {
    return order;
  }

  /** Returns the firings allowed to each rule, or to the group. */
  public int matchLimit() {
    return matchLimit;
  }

  /** Returns the position among the passes of one place; lower runs first. */
  public int rank() {
    return rank;
  }

  /** Returns true for one fixpoint of all rules, and false for one rule after another. */
  public boolean isGrouped() {
    return grouped;
  }

  /** Returns whether Hive's {@code ppd} rules run again once this pass has changed the plan. */
  public boolean pushesDown() {
    return pushesDown;
  }

  /** Returns false if {@code propolis.rules.enabled} must name the pass. */
  public boolean isOnByDefault() {
    return onByDefault;
  }

  /** Returns whether the rules are {@link Repair}s. */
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
     * Adds {@link HiveRule}s, or plain rules of Calcite or Hive. A Calcite rule that would build
     * Calcite's logical operators is made to build Hive's.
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

    /** Sets the family, which by default is the pass's name. */
    public Builder family(String familyName) {
      family = Objects.requireNonNull(familyName, "family");
      return this;
    }

    /** Sets Hep's match order. */
    public Builder order(HepMatchOrder matchOrder) {
      order = Objects.requireNonNull(matchOrder, "order");
      return this;
    }

    /** Stops each rule, or the group, after so many firings. What was done until then is kept. */
    public Builder matchLimit(int firings) {
      if (firings < 1) {
        throw new IllegalArgumentException("a match limit is at least 1, unlike " + firings);
      }
      matchLimit = firings;
      return this;
    }

    /** Orders this pass among those of its place. Lower runs first, and the default is 0. */
    public Builder rank(int position) {
      rank = position;
      return this;
    }

    /** Runs the rules as one group, to a common fixpoint. */
    public Builder grouped() {
      grouped = true;
      return this;
    }

    /**
     * Runs Hive's {@code ppd} rules again if this pass changed the plan, so that filters it added
     * sink to the scans. Has no effect at places that {@code ppd} still follows.
     */
    public Builder thenPushDown() {
      pushesDown = true;
      return this;
    }

    /**
     * Keeps the pass off until {@code propolis.rules.enabled} names it, its family or its rules.
     */
    public Builder offByDefault() {
      onByDefault = false;
      return this;
    }

    /** Finishes the pass, which must have rules, and not both repairs and rewrites. */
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
