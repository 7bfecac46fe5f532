package io.propolis.rules.common;

import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.Locale;

/** The bundled passes, in the order in which they run. */
public enum PassOrder {
  REPAIR_SUBQUERIES(Place.before(Phase.SUBQUERIES)),
  CONVERT_SET_OPS(Place.before(Phase.SET_OPS)),

  /** Hive is about to give each distinct count a grouping set of its own. */
  MERGE_DISTINCT_COUNTS(Place.before(Phase.DISTINCT_AGGREGATES)),
  UNWRAP_COMPARISONS(Place.in(Phase.NOT_NULL)),
  FILTER_AGGREGATES(Place.in(Phase.NOT_NULL)),
  INFER_NOT_NULL(Place.in(Phase.NOT_NULL)),
  /** After the passes that add filters, once those have sunk to the joins that stop them. */
  TIGHTEN_OUTER_JOINS(Place.in(Phase.NOT_NULL)),
  DERIVE_FILTERS(Place.in(Phase.NOT_NULL)),
  UNWRAP_DERIVED_COMPARISONS(Place.in(Phase.NOT_NULL)),

  /** After {@code ppd} has put each condition into its join; before unused columns are trimmed. */
  REDUCE_JOINS(Place.before(Phase.LIMIT)),
  /** Filters have reached their scans, and no scan has lost partitions or columns yet. */
  FUSE_AGGREGATES(Place.after(Phase.LIMIT)),
  /** After fusion, which makes DISTINCT aggregates conditional. */
  MERGE_DISTINCTS(Place.after(Phase.LIMIT)),
  RANK_JOINED_EXTREMA(Place.after(Phase.LIMIT)),
  PUSH_SEMI_JOINS(Place.in(Phase.SEMI_JOIN)),
  REPAIR_PRUNING(Place.before(Phase.PARTITION_PRUNING), true),
  /** Anti joins, NOT EXISTS among them, first appear in Hive's anti-join phase. */
  PUSH_ANTI_JOINS(Place.after(Phase.ANTI_JOIN)),

  /** Hive's own order is the one to beat, and nothing of Hive's changes it afterwards. */
  ORDER_JOINS(Place.after(Phase.JOIN_ORDER)),
  MERGE_FULL_JOINS(Place.after(Phase.JOIN_ORDER)),
  SPLIT_FULL_JOINS(Place.after(Phase.JOIN_ORDER)),
  /** After join ordering, which a union would obstruct. */
  BYPASS_NULL_KEYS(Place.after(Phase.JOIN_ORDER)),
  /** A cross product that Hive's join order leaves is one that no order avoids. */
  END_CROSS_PRODUCTS(Place.after(Phase.JOIN_ORDER)),
  /** The joins are in their last order, and the later passes should see what an input costs. */
  DELAY_EXPRESSIONS(Place.after(Phase.JOIN_ORDER)),
  /** The later passes then see columns in place of the fields of structs. */
  EXTRACT_FIELDS(Place.after(Phase.JOIN_ORDER)),
  /** Only the columns in use are left, and the joins that filter most come first. */
  REPLACE_WINDOWS(Place.after(Phase.JOIN_ORDER)),
  SPLIT_AGGREGATES(Place.after(Phase.JOIN_ORDER)),

  /** What is left where no aggregate was worth pushing below a join. */
  DEDUPLICATE_JOIN_INPUTS(Place.after(Phase.JOIN_ORDER)),
  /** Hive has merged those projections into the windows again. */
  EXTRACT_FIELDS_AGAIN(Place.after(Phase.POST_JOIN)),
  /** No later rule treats the readers of a join differently. */
  SHARE_JOINS(Place.after(Phase.POST_JOIN)),
  /** No later rule of Hive's merges projections. */
  SHARE_EXPRESSIONS(Place.after(Phase.POST_JOIN)),
  REPAIR_TRANSLATION(Place.after(Phase.POST_JOIN), true);

  @SuppressWarnings("ImmutableEnumChecker") // A place is immutable.
  private final Place place;

  private final boolean last;

  PassOrder(Place place) {
    this(place, false);
  }

  /** One that is last follows a third party's passes too, so that it covers what those build. */
  PassOrder(Place place, boolean last) {
    this.place = place;
    this.last = last;
  }

  /** Starts the pass. A third party's of the default rank runs before those of its place. */
  @SuppressWarnings("EnumOrdinal") // The order of the constants is what this enum states.
  public Pass.Builder of(String family) {
    return Pass.builder(name().toLowerCase(Locale.ROOT).replace('_', '-'), place)
        .family(family)
        .rank(last ? Integer.MAX_VALUE : ordinal() + 1);
  }
}
