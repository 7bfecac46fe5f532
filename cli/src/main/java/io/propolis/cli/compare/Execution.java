package io.propolis.cli.compare;

import io.propolis.cli.measure.Rounds;
import io.propolis.sandbox.hive.HiveSession;
import java.util.List;
import java.util.stream.Stream;

/**
 * A statement run off and on: the median times, and what became of its rows.
 *
 * @param culprits the rewrites behind {@link Verdict#DIFFERENT}, or the repairs behind {@link
 *     Verdict#REPAIRED}
 * @param checked the rules that acted in the plan whose rows were compared
 * @param notes what the reader should know of how it was measured
 */
public record Execution(
    Timing timing,
    long stockRowCount,
    long rowCount,
    Verdict verdict,
    List<String> culprits,
    List<String> checked,
    List<String> notes) {

  /** How the rows compare, from the least alarming to the most. */
  public enum Verdict {
    EQUAL("equal"),
    OPEN("differ as LIMIT allows"),
    TIES("differ as ties in row_number allow"),
    UNSTABLE("vary without the plugin too"),
    REPAIRED("differ: repaired"),
    DIFFERENT("DIFFER");

    private final String words;

    Verdict(String words) {
      this.words = words;
    }

    /** Whichever is more alarming. */
    Verdict or(Verdict other) {
      return compareTo(other) >= 0 ? this : other;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  /** Runs a query whose rows are few enough to fetch. */
  public static Execution of(HiveSession session, String sql, Rounds rounds) {
    Reading reading = Reading.fetching(Query.of(sql));
    Race race = new Race(session, reading.sql(), true, Side.ON, Side.ON.explain(session, sql));
    return new Trial(reading, race, race).run(rounds);
  }

  public double offSeconds() {
    return timing.offSeconds();
  }

  public double onSeconds() {
    return timing.onSeconds();
  }

  public double speedUp() {
    return offSeconds() / onSeconds();
  }

  /** This and another part of the same statement together. */
  Execution plus(Execution other) {
    Verdict worse = verdict.or(other.verdict);
    return new Execution(
        timing.plus(other.timing),
        stockRowCount + other.stockRowCount,
        rowCount + other.rowCount,
        worse,
        union(culpritsOf(worse), other.culpritsOf(worse)),
        union(checked, other.checked),
        union(notes, other.notes));
  }

  private List<String> culpritsOf(Verdict found) {
    return verdict == found ? culprits : List.of();
  }

  private static List<String> union(List<String> some, List<String> more) {
    return Stream.concat(some.stream(), more.stream()).distinct().toList();
  }
}
