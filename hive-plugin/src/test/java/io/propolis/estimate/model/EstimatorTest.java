package io.propolis.estimate.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.propolis.api.Estimate;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.TestPlans;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;

class EstimatorTest {
  private final TestPlans plans = new TestPlans();
  private final RelNode fact = plans.scan("fact", "int", "string");
  private final RelNode dimension = plans.scan("dimension", "int", "string");
  private final Calls calls = new Calls(fact);
  private final Estimator statistics = new Estimator(new Tables());

  @Test
  void aFilterLeavesNoNullInAColumnThatItsFunctionNeeds() {
    RexNode upper = plans.call("upper", TestPlans.column(1, fact));

    assertThat(statistics.nullFraction(Projections.appending(fact, upper), 2).value())
        .isEqualTo(0.2);
    assertThat(
            statistics
                .nullFraction(Filters.of(fact, calls.equal(upper, calls.string("A"))), 1)
                .value())
        .isZero();
    assertThat(statistics.nullFraction(Filters.of(fact, calls.isNull(upper)), 1).value())
        .isPositive();
  }

  @Test
  void anInnerJoinLosesTheNullKeysAndAnOuterJoinKeepsThem() {
    RexNode key = calls.equal(TestPlans.column(0, fact), TestPlans.column(2, fact, dimension));

    assertThat(statistics.rows(Joins.of(JoinRelType.INNER, fact, dimension, key)).value())
        .isCloseTo(800_000, within(1.0));
    assertThat(statistics.rows(Joins.of(JoinRelType.LEFT, fact, dimension, key)).value())
        .isCloseTo(1_000_000, within(1.0));
  }

  @Test
  void onlyTheSmallTableIsBroadcast() {
    assertThat(statistics.broadcasts(dimension, ImmutableBitSet.of(0, 1)).holds()).isTrue();
    assertThat(statistics.broadcasts(fact, ImmutableBitSet.of(0)).holds()).isFalse();
  }

  /** Each column has 1,000 values. The fact table has a million rows, a fifth of them NULL. */
  private static final class Tables implements StatisticsSource {
    @Override
    public long broadcastBytes() {
      return 10_000_000;
    }

    @Override
    public TableFacts table(TableScan scan, RexNode filter) {
      boolean isFact = scan.getTable().getQualifiedName().contains("fact");
      return new TableFacts() {
        @Override
        public Estimate rows() {
          return Estimate.real(isFact ? 1_000_000 : 1000);
        }

        @Override
        public Column column(int index) {
          return new Column(
              Estimate.real(1000),
              Estimate.real(isFact ? 0.2 : 0),
              Estimate.real(1),
              Estimate.real(1000),
              8);
        }

        @Override
        public boolean isPrunedBy(RexNode conjunct) {
          return false;
        }

        @Override
        public TableBounds bounds() {
          return TableBounds.ofRows(rows().value());
        }

        @Override
        public Optional<Sample> sample() {
          return Optional.empty();
        }
      };
    }
  }
}
