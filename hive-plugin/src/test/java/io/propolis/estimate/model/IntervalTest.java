package io.propolis.estimate.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.Estimate;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.TestPlans;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.DateString;
import org.junit.jupiter.api.Test;

class IntervalTest {
  private final TestPlans plans = new TestPlans();
  private final RelNode scan = plans.scan("t", "int", "double", "date");
  private final Calls calls = new Calls(scan);
  private final RexNode integer = TestPlans.column(0, scan);

  /** Returns the fraction that a predicate keeps of a column with the values from 1 to 100. */
  private static double kept(RexNode predicate) {
    Column values =
        new Column(Estimate.real(100), Estimate.real(0), Estimate.real(1), Estimate.real(100), 8);
    return Interval.of(predicate).orElseThrow().fractionOf(values).value();
  }

  @Test
  void integersCountTheirBounds() {
    assertThat(kept(plans.call("<=", integer, calls.literal(10)))).isEqualTo(0.10);
    assertThat(kept(plans.call("<", integer, calls.literal(10)))).isEqualTo(0.09);
    assertThat(kept(plans.call("<", calls.literal(90), integer))).isEqualTo(0.10);
    assertThat(
            kept(
                plans.call(
                    "between", calls.bool(false), integer, calls.literal(11), calls.literal(30))))
        .isEqualTo(0.20);
  }

  @Test
  void otherNumbersHaveNoStep() {
    assertThat(kept(plans.call("<", TestPlans.column(1, scan), calls.literal(34))))
        .isEqualTo(33.0 / 99);
  }

  @Test
  void datesCountDays() {
    RexNode day = scan.getCluster().getRexBuilder().makeDateLiteral(new DateString(1970, 1, 26));

    assertThat(kept(plans.call("<=", TestPlans.column(2, scan), day))).isEqualTo(0.25);
  }

  @Test
  void aBoundOutsideTheRangeKeepsAllOrNothing() {
    assertThat(kept(plans.call(">", integer, calls.literal(500)))).isZero();
    assertThat(kept(plans.call(">", integer, calls.literal(-500)))).isOne();
  }

  @Test
  void onlyAnInequalityWithAConstantIsAnInterval() {
    assertThat(Interval.of(calls.equal(integer, calls.literal(1)))).isEmpty();
    assertThat(Interval.of(plans.call("<", integer, TestPlans.column(1, scan)))).isEmpty();
  }
}
