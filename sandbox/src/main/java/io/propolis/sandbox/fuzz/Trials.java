package io.propolis.sandbox.fuzz;

import io.propolis.sandbox.fuzz.generate.Dice;
import io.propolis.sandbox.fuzz.generate.Schemas;
import io.propolis.sandbox.fuzz.generate.Shape;
import io.propolis.sandbox.fuzz.judge.Arbiter;
import io.propolis.sandbox.fuzz.judge.Feature;
import io.propolis.sandbox.fuzz.judge.Trial;
import io.propolis.sandbox.fuzz.sql.Table;
import io.propolis.sandbox.rows.Rows;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Draws the trials of a run, screened by DuckDB so that Hive's time goes to telling ones. */
final class Trials {
  /** Loading a schema takes as long as executing a few queries. */
  private static final int TRIALS_PER_SCHEMA = 50;

  private static final int MOST_ROWS = 500;
  private static final int MOST_NODES = 250;

  private final Dice dice;
  private final Arbiter arbiter;
  private final List<String> rules;
  private List<Table> tables = List.of();
  private int drawn;

  Trials(Dice dice, Arbiter arbiter, List<String> rules) {
    this.dice = dice;
    this.arbiter = arbiter;
    this.rules = rules;
  }

  Trial next(Shape shape) {
    if (drawn++ % TRIALS_PER_SCHEMA == 0) {
      tables = new Schemas(dice).next();
    }
    Set<Feature> off = featuresOff();
    // Most random filters leave no row, and few faults show in an empty result.
    boolean mayBeEmpty = dice.percent(25);
    while (true) {
      Trial trial = new Trial(shape.generate(dice, tables), tables, off, rules);
      if (isTelling(trial, mayBeEmpty || dice.percent(5))) {
        return trial;
      }
    }
  }

  private boolean isTelling(Trial trial, boolean mayBeEmpty) {
    if (trial.query().descendants().count() > MOST_NODES) {
      return false;
    }
    Arbiter.Opinion opinion = arbiter.consult(trial);
    int rows = opinion.rows().map(Rows::size).orElse(1);
    return opinion.sound() && rows <= MOST_ROWS && (rows > 0 || mayBeEmpty);
  }

  private Set<Feature> featuresOff() {
    Set<Feature> off = EnumSet.noneOf(Feature.class);
    for (Feature feature : Feature.values()) {
      int chance =
          switch (feature) {
            case VECTORIZATION, MAP_JOINS -> 40;
            case MAP_SIDE_AGGREGATION, SHARED_WORK, ANTI_JOINS -> 4;
            case CBO -> 0;
          };
      if (dice.percent(chance)) {
        off.add(feature);
      }
    }
    return off;
  }
}
