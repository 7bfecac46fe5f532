package io.propolis.cli.fuzz.judge;

import io.propolis.api.Estimate;
import io.propolis.estimate.metastore.SampledColumn;
import io.propolis.estimate.metastore.Sampler;
import io.propolis.estimate.metastore.TableSample;
import io.propolis.estimate.model.Effort;
import io.propolis.estimate.model.Sample;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Takes the sampler's place with estimates that are made up: no NULLs where there are some, bounds
 * that exclude the values, one row or a hundred million. Rows must not depend on them.
 */
public final class FalseEstimates implements Sampler.Decorator {
  public static final String SETTING = "sandbox.false.estimates";

  @Override
  public Sampler around(Sampler sampler, HiveConf conf) {
    return conf.getBoolean(SETTING, false)
        ? (extent, statement) ->
            Optional.of(extent)
                .filter(it -> !it.parts.isEmpty())
                .map(it -> new Lies(it.table.getTableName()))
        : sampler;
  }

  /** The same question always gets the same answer, so that a finding can be replayed. */
  private record Lies(String table) implements TableSample, Sample {
    @Override
    public Effort effort() {
      return Effort.ALL;
    }

    private double pick(Object question, double... answers) {
      return answers[
          new Random(31L * table.hashCode() + question.toString().hashCode())
              .nextInt(answers.length)];
    }

    private Optional<Estimate> estimate(Object question, double... answers) {
      return Optional.of(Estimate.real(pick(question, answers)));
    }

    @Override
    public Optional<Estimate> recount() {
      return estimate("rows", 1, 1_000, 1e6, 3e6, 1e8);
    }

    @Override
    public Optional<SampledColumn> column(String name) {
      double min = pick("min " + name, -100, 0, 100);
      return Optional.of(
          new SampledColumn(
              Estimate.real(pick("distinct " + name, 1, 100, 1e8)),
              pick("nulls " + name, 0, 0.5, 1),
              1,
              Optional.of(
                  new SampledColumn.Bounds(min, min + pick("max " + name, 0, 1, 20), true))));
    }

    @Override
    public Sample sample(RelNode scan) {
      return this;
    }

    @Override
    public boolean canEvaluate(RexNode expression) {
      return true;
    }

    @Override
    public Optional<Estimate> fraction(List<RexNode> conjuncts) {
      return estimate(conjuncts, 1e-6, 0.1, 1);
    }

    @Override
    public Optional<Estimate> distinct(List<RexNode> values, List<RexNode> conjuncts) {
      return estimate(values, 1, 100, 1e8);
    }

    @Override
    public Optional<Estimate> mostCommon(List<RexNode> values) {
      return estimate(values, 0, 0.5, 1);
    }
  }
}
