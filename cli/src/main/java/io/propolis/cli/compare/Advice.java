package io.propolis.cli.compare;

import io.propolis.cli.measure.Figures;
import java.util.Comparator;
import java.util.List;

/**
 * One thing that the reader could do next.
 *
 * @param action a statement or a line of the control file that does it, or the empty string
 * @param seconds what it would gain in one run of the scripts; 0 if that is not known
 */
record Advice(Topic topic, String text, String action, List<Outcome> statements, double seconds) {
  /** Rows come before time, and a gain is measured, estimated, or only bounded. */
  enum Topic {
    FAULT(0, "a fault"),
    WRONG_ROWS(1, "wrong rows"),
    SUSPECT_ROWS(2, "perhaps wrong rows"),
    MEASURED_GAIN(3, "%s s"),
    MEASURED_LOSS(3, "%s s slower"),
    ESTIMATED_GAIN(3, "about %s s of one core"),
    POSSIBLE_GAIN(3, "up to %s s"),
    OPEN_ROWS(4, "arbitrary rows");

    private final int rank;
    private final String stake;

    Topic(int rank, String stake) {
      this.rank = rank;
      this.stake = stake;
    }
  }

  static final Comparator<Advice> BEST_FIRST =
      Comparator.<Advice>comparingInt(advice -> advice.topic.rank)
          .thenComparingDouble(advice -> -advice.seconds)
          .thenComparingInt(advice -> -advice.statements.size());

  /** What is at stake, in a few words. */
  String stake() {
    if (topic.stake.contains("%s") && seconds == 0) {
      return statements.size() + (statements.size() == 1 ? " statement" : " statements");
    }
    return topic.stake.replace("%s", Figures.seconds(seconds));
  }
}
