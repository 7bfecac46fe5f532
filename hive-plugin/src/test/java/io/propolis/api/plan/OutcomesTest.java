package io.propolis.api.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;

class OutcomesTest {
  private final TestPlans plans = new TestPlans();
  private final RelNode scan = plans.scan("t", "int", "int", "int", "string", "decimal(38,0)");
  private final Calls calls = new Calls(scan);
  private final RexNode absent = TestPlans.column(0, scan);
  private final RexNode present = TestPlans.column(1, scan);
  private final RexNode unknown = TestPlans.column(2, scan);
  private final RexNode text = TestPlans.column(3, scan);
  private final RexNode decimal = TestPlans.column(4, scan);

  private String of(RexNode expression) {
    return new Outcomes(ImmutableBitSet.of(0), ImmutableBitSet.of(1, 3, 4))
        .of(expression)
        .toString();
  }

  @Test
  void andAndOrFollowThreeValuedLogic() {
    RexNode isNull = calls.equal(absent, present);
    RexNode hasValue = plans.call("<", present, calls.literal(3));

    assertThat(of(isNull)).isEqualTo("[NULL]");
    assertThat(of(calls.and(isNull, hasValue))).isEqualTo("[FALSE, NULL]");
    assertThat(of(calls.or(List.of(isNull, hasValue)))).isEqualTo("[NULL, TRUE]");
    assertThat(of(plans.call("not", isNull))).isEqualTo("[NULL]");
  }

  @Test
  void testsForNullAlwaysHaveAValue() {
    assertThat(of(calls.isNull(absent))).isEqualTo("[TRUE]");
    assertThat(of(calls.isNull(present))).isEqualTo("[FALSE]");
    assertThat(of(calls.nullSafeEqual(absent, unknown))).isEqualTo("[FALSE, TRUE]");
  }

  @Test
  void aChoiceHasTheOutcomesOfTheBranchesThatItCanTake() {
    assertThat(of(calls.caseWhen(calls.isNull(absent), present, unknown)))
        .isEqualTo("[FALSE, TRUE]");
    assertThat(of(calls.onlyIf(calls.isNotNull(absent), present))).isEqualTo("[NULL]");
    assertThat(of(plans.call("coalesce", absent, unknown, present))).isEqualTo("[FALSE, TRUE]");
  }

  @Test
  void divisionAndDecimalOverflowMayGiveNull() {
    assertThat(of(plans.call("+", present, present))).doesNotContain("NULL");
    assertThat(of(plans.call("%", present, present))).contains("NULL");
    assertThat(of(plans.call("+", decimal, decimal))).contains("NULL");
  }

  @Test
  void onlyACastThatCannotFailKeepsAValue() {
    assertThat(of(calls.cast(present, plans.type("bigint")))).doesNotContain("NULL");
    assertThat(of(calls.cast(decimal, plans.type("varchar(2)")))).doesNotContain("NULL");
    assertThat(of(calls.cast(present, plans.type("decimal(3,0)")))).contains("NULL");
    assertThat(of(calls.cast(text, plans.type("int")))).contains("NULL");
  }

  @Test
  void anUnknownFunctionMayGiveAnything() {
    assertThat(of(plans.call("hash", absent))).isEqualTo("[FALSE, NULL, TRUE]");
  }
}
