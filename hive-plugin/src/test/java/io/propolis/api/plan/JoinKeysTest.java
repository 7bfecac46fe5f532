package io.propolis.api.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

class JoinKeysTest {
  private final TestPlans plans = new TestPlans();
  private final RelNode left = plans.scan("l", "int", "double", "decimal(10,2)", "string");
  private final RelNode right =
      plans.scan("r", "int not null", "double", "decimal(12,4)", "bigint");
  private final Calls calls = new Calls(left);

  private RexNode l(int column) {
    return TestPlans.column(column, left, right);
  }

  private RexNode r(int column) {
    return l(4 + column);
  }

  private Join join(JoinRelType type, RexNode... conjuncts) {
    return (Join) Joins.of(type, left, right, calls.and(conjuncts));
  }

  private JoinKeys keys(RexNode... conjuncts) {
    return new JoinKeys(List.of(conjuncts), 4);
  }

  @Test
  void findsAKeyWithItsSidesInEitherOrder() {
    JoinKeys keys = keys(calls.equal(r(3), l(0)), calls.equal(l(1), r(1)));

    assertThat(keys.left).containsExactly(0, 1);
    assertThat(keys.right).containsExactly(3, 1);
    assertThat(keys.rest).isEmpty();
  }

  @Test
  void nullSafeAndComputedKeysAreKeysButNotPlain() {
    RexNode next = plans.call("+", r(0), calls.literal(1));
    JoinKeys keys = keys(calls.nullSafeEqual(l(0), r(0)), calls.equal(l(0), next));

    assertThat(keys.all).extracting(Comparison::isNullSafe).containsExactly(true, false);
    assertThat(keys.all).extracting(Comparison::isBare).containsExactly(true, false);
    assertThat(keys.all.get(1).value(1)).hasToString("+($0, 1)");
    assertThat(keys.plain).isEmpty();
    assertThat(keys.rest).hasSize(2);
  }

  @Test
  void aKeyReadsEachSideInJustOneOperand() {
    JoinKeys keys =
        keys(
            calls.equal(l(0), calls.literal(1)),
            calls.equal(r(0), r(3)),
            calls.equal(plans.call("+", l(0), r(0)), r(0)),
            plans.call("<", l(0), r(0)));

    assertThat(keys.all).isEmpty();
  }

  @Test
  void floatingPointAndConvertedKeysAreNotExact() {
    JoinKeys keys = keys(calls.equal(l(0), r(3)), calls.equal(l(1), r(1)), calls.equal(l(3), r(0)));

    assertThat(keys.all).extracting(Comparison::isExact).containsExactly(true, false, false);
  }

  @Test
  void anInequalityKnowsItsLesserSide() {
    Comparison comparison = Comparison.of(plans.call("<", r(0), l(0)), 4).orElseThrow();

    assertThat(comparison.wantsLess(1)).isTrue();
    assertThat(comparison.wantsLess(0)).isFalse();
    assertThat(comparison.between(left, l(1), r(1))).hasToString("<($5, $1)");
  }

  @Test
  void equalColumnsHaveOneTypeWithExactEquality() {
    JoinKeys keys =
        keys(
            calls.equal(l(0), r(3)),
            calls.equal(l(0), r(0)),
            calls.equal(l(1), r(1)),
            calls.equal(l(2), r(2)));

    assertThat(keys.equalColumn(0, 0)).hasValue(0);
    assertThat(keys.equalColumn(1, 3)).as("INT and BIGINT").isEmpty();
    assertThat(keys.equalColumn(0, 1)).as("0.0 equals -0.0").isEmpty();
    assertThat(keys.equalColumn(0, 2)).as("other scales").isEmpty();
  }

  @Test
  void onlyAnInnerJoinHasAColumnOnBothSides() {
    RexNode key = calls.equal(l(0), r(0));

    assertThat(JoinKeys.positionIn(join(JoinRelType.INNER, key), 0, 4)).hasValue(0);
    assertThat(JoinKeys.positionIn(join(JoinRelType.LEFT, key), 0, 4)).isEmpty();
    assertThat(JoinKeys.positionIn(join(JoinRelType.LEFT, key), 1, 6)).hasValue(2);
  }
}
