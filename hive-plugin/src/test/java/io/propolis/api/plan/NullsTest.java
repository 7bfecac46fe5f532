package io.propolis.api.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;

class NullsTest {
  private final TestPlans plans = new TestPlans();
  private final RelNode scan = plans.scan("t", "int not null", "int", "string");
  private final Calls calls = new Calls(scan);
  private final RexNode id = TestPlans.column(0, scan);
  private final RexNode number = TestPlans.column(1, scan);
  private final RexNode text = TestPlans.column(2, scan);

  @Test
  void aConditionRejectsNullThroughHivesFunctions() {
    RexNode prefix = plans.call("substr", text, calls.literal(1), calls.literal(2));

    assertThat(Nulls.rejects(calls.equal(prefix, calls.string("ab")), ImmutableBitSet.of(2)))
        .isTrue();
    assertThat(Nulls.rejects(calls.isNull(prefix), ImmutableBitSet.of(2))).isFalse();
    assertThat(Nulls.rejects(calls.equal(plans.call("nvl", number, id), id), ImmutableBitSet.of(1)))
        .isFalse();
  }

  @Test
  void aDisjunctionRequiresWhatEachBranchDoes() {
    RexNode both = calls.and(calls.equal(id, number), calls.isNotNull(text));

    assertThat(Nulls.requiredBy(both).asList()).containsExactly(0, 1, 2);
    assertThat(Nulls.requiredBy(calls.or(List.of(both, calls.isNotNull(number)))).asList())
        .containsExactly(1);
  }

  @Test
  void aDeclarationCountsOnlyIfTheStatementTrustsConstraints() {
    RelNode distrusted = new TestPlans("hive.optimize.constraints.join").scan("t", "int not null");

    assertThat(Nulls.notNullColumns(scan).asList()).containsExactly(0);
    assertThat(Nulls.notNullColumns(distrusted).asList()).isEmpty();
    assertThat(
            Nulls.notNullColumns(Filters.of(distrusted, calls.equal(id, calls.literal(1))))
                .asList())
        .containsExactly(0);
  }

  @Test
  void anOuterJoinProvesNothingOfItsKeysOrItsPaddedSide() {
    RexNode key = calls.equal(number, TestPlans.column(4, scan, scan));

    assertThat(Nulls.notNullColumns(Joins.of(JoinRelType.INNER, scan, scan, key)).asList())
        .containsExactly(0, 1, 3, 4);
    assertThat(Nulls.notNullColumns(Joins.of(JoinRelType.LEFT, scan, scan, key)).asList())
        .containsExactly(0);
    assertThat(Nulls.notNullColumns(Joins.of(JoinRelType.FULL, scan, scan, key)).asList())
        .isEmpty();
  }

  @Test
  void aGlobalAggregateOfNoRowsHasOnlyItsCount() {
    var functions = List.of(AggregateCalls.countRows(scan), AggregateCalls.of("max", scan, 0));

    assertThat(
            Nulls.notNullColumns(AggregateCalls.group(scan, ImmutableBitSet.of(), functions))
                .asList())
        .containsExactly(0);
    assertThat(
            Nulls.notNullColumns(AggregateCalls.group(scan, ImmutableBitSet.of(1), functions))
                .asList())
        .containsExactly(1, 2);
  }

  @Test
  void comparingDecimalsOverflowsBeyond38Digits() {
    assertThat(Nulls.comparisonCanOverflow(plans.type("decimal(38,0)"), plans.type("decimal(2,1)")))
        .isTrue();
    assertThat(Nulls.comparisonCanOverflow(plans.type("decimal(37,0)"), plans.type("decimal(2,1)")))
        .isFalse();
  }
}
