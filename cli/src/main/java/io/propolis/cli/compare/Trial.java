package io.propolis.cli.compare;

import io.propolis.cli.compare.Blame.Finding;
import io.propolis.cli.compare.Execution.Verdict;
import io.propolis.cli.compare.Race.Runs;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.measure.Timed;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Times one query on stock Hive and with Propolis, and judges its rows.
 *
 * @param checked runs the query as the reading has it
 * @param timed the same, or where a checksum would time another plan, the query itself
 */
record Trial(Reading reading, Race checked, Race timed) {
  /**
   * Prepares a query that is a statement, or a part of one that writes. A large part is timed under
   * its checksum if that keeps all its rules, which spares the server a copy of the rows.
   */
  static Trial of(HiveSession session, Query query, boolean isPart, Explain statement) {
    Reading reading = Reading.choose(session, query);
    Race checked = Race.standingIn(session, reading.sql(), true, statement);
    if (!reading.isChecksum()) {
      return new Trial(reading, checked, checked);
    }
    Race itself = Race.standingIn(session, query.sql(), false, statement);
    boolean isAlike = isPart && checked.plan().acted().containsAll(itself.plan().acted());
    return new Trial(reading, checked, isAlike ? checked : itself);
  }

  Execution run(Rounds rounds) {
    boolean isOneRace = timed.equals(checked);
    Runs times = timed.run(rounds);
    Runs results = isOneRace ? times : checked.run(Rounds.once());
    List<Timed<Rows>> stockRuns = results.of(Side.STOCK);
    List<Timed<Rows>> onRuns = results.of(checked.on());
    Rows stock = stockRuns.get(0).value();
    Optional<Rows> other = firstUnlike(stock, onRuns);
    Rows changed = other.orElse(onRuns.get(0).value());
    Blame blame = new Blame(checked.session(), reading, checked.on(), checked.plan());
    Finding finding;
    if (other.isEmpty()) {
      boolean same =
          onRuns.stream().allMatch(run -> RowComparison.asMultisets(stock, run.value()).isEmpty());
      finding = new Finding(same ? Verdict.EQUAL : Verdict.OPEN);
    } else if (firstUnlike(stock, stockRuns).isPresent()) {
      finding = new Finding(Verdict.UNSTABLE);
    } else {
      finding = blame.of(stock, changed);
    }
    List<String> notes = new ArrayList<>();
    if (reading.isChecksum()) {
      notes.add(isOneRace ? "by checksum" : "rows by checksum, timed without fetching");
    }
    if (finding.verdict() == Verdict.DIFFERENT
        || (finding.verdict() == Verdict.REPAIRED
            && reading.count(stock) == reading.count(changed))) {
      blame.openWord().ifPresent(word -> notes.add(word + " can leave rows open"));
    }
    // Where the rows are repaired or wrong, stock Hive's time is that of other work.
    boolean isSameWork = finding.verdict().compareTo(Verdict.REPAIRED) < 0;
    return new Execution(
        isSameWork ? timed.confirmed(times, rounds) : timed.timing(times),
        reading.count(stock),
        reading.count(changed),
        finding.verdict(),
        finding.culprits(),
        checked.plan().acted(),
        notes);
  }

  private Optional<Rows> firstUnlike(Rows expected, List<Timed<Rows>> runs) {
    return runs.stream().map(Timed::value).filter(it -> !reading.agree(expected, it)).findFirst();
  }
}
