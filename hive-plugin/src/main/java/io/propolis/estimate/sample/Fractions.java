package io.propolis.estimate.sample;

import io.propolis.api.Estimate;
import java.util.BitSet;

/** Estimates the fraction of a partition set's rows that have some property, from the kept rows. */
final class Fractions {
  /** Standard errors on each side of an estimate. */
  private static final double WIDTH = 2;

  /** So many rows might have been hit, where none was. */
  private static final double MISSED_HITS = 3;

  private final SamplingDesign design;
  private final double[] hits;
  private final double[] sizes;
  private final double fraction;

  Fractions(SamplingDesign design, BitSet passing) {
    this.design = design;
    hits = new double[design.groupCount()];
    sizes = new double[hits.length];
    for (int row = 0; row < design.kept.length; row++) {
      sizes[design.groupOf(row)]++;
      hits[design.groupOf(row)] += passing.get(row) ? 1 : 0;
    }
    fraction = (double) passing.cardinality() / design.kept.length;
  }

  /** Returns 0 if the passing rows are scattered, and 1 if they fill whole groups. */
  double clustering() {
    double between = 0;
    for (int group = 0; group < hits.length; group++) {
      between += Math.pow(excess(group), 2) / Math.max(1, sizes[group]);
    }
    double all = design.kept.length * fraction * (1 - fraction);
    return all == 0 ? 0 : Math.max(0, between / all - (double) hits.length / design.kept.length);
  }

  private double excess(int group) {
    return hits[group] - fraction * sizes[group];
  }

  /** Takes how clustered the tested columns are: rows that pass may then lie between the groups. */
  Estimate estimate(double clustering) {
    double rows = design.kept.length;
    double thinning = 1 - rows / design.total;
    // Groups are evenly spaced, so a trend through the table is no error; only neighbours differ.
    double variance = 0;
    for (int group = 1; group < hits.length; group++) {
      variance += Math.pow(excess(group) - excess(group - 1), 2) / 2;
    }
    double error =
        WIDTH
            / rows
            * Math.sqrt(
                Math.max(variance * design.unseen(), rows * fraction * (1 - fraction) * thinning));
    double hidden = MISSED_HITS / rows * thinning + clustering * design.unseen() / hits.length;
    double oneRow = 1 / design.total;
    double value = Math.max(oneRow, fraction > 0 ? fraction : thinning / rows / 2);
    return Estimate.between(
        Math.max(oneRow, Math.max(fraction / 4, fraction - Math.max(error, hidden))),
        value,
        Math.min(1, Math.max(value, fraction + Math.max(error, hidden))));
  }
}
