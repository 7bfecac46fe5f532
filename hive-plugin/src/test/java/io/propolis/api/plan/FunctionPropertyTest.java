package io.propolis.api.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.Costs;
import io.propolis.api.Hazards;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.junit.jupiter.api.Test;

class FunctionPropertyTest {
  private final TestPlans plans = new TestPlans();
  private final RelNode scan = plans.scan("t", "string");
  private final RexNode text = TestPlans.column(0, scan);
  private final Calls calls = new Calls(scan);

  @Test
  void everyNameIsAFunctionOfHiveOrAnOperatorOfCalcite() {
    Set<String> known = new TreeSet<>(FunctionRegistry.getFunctionNames());
    SqlStdOperatorTable.instance()
        .getOperatorList()
        .forEach(it -> known.add(it.getName().toLowerCase(Locale.ROOT)));
    // Hive's planner makes this call of a virtual column.
    known.add("grouping__id");

    assertThat(
            Stream.of(FunctionProperty.values())
                .flatMap(it -> it.names().stream())
                .filter(name -> !known.contains(name)))
        .isEmpty();
  }

  @Test
  void theCostModelAndTheTableAgreeOnWhatIsCostly() {
    for (RexNode call :
        List.of(
            plans.call("md5", text),
            plans.call("mask_hash", text),
            plans.call("split", text, calls.string(",")),
            plans.call("xpath_int", text, calls.string("a")))) {
      assertThat(FunctionProperty.isCostly(call)).as("%s", call).isTrue();
      assertThat(Costs.isCostly(call)).as("%s", call).isTrue();
    }
    assertThat(FunctionProperty.isCostly(plans.call("upper", text))).isFalse();
    assertThat(Costs.isCostly(plans.call("upper", text))).isFalse();
  }

  @Test
  void aFunctionCanFailUnlessItIsKnownNotTo() {
    assertThat(Hazards.canThrow(plans.call("upper", text))).isFalse();
    assertThat(Hazards.canThrow(plans.call("split", text, calls.string(",")))).isFalse();
    assertThat(Hazards.canThrow(plans.call("split", text, calls.string("(")))).isTrue();
    assertThat(Hazards.canThrow(plans.call("xpath_int", text, calls.string("a")))).isTrue();
  }

  @Test
  void onlyRowNumberTellsTiedRowsApart() {
    assertThat(Hazards.dependsOnRowOrder(ranked("row_number"))).isTrue();
    assertThat(Hazards.dependsOnRowOrder(ranked("rank"))).isFalse();
  }

  private RelNode ranked(String function) {
    return Projections.appending(scan, calls.ranking(function, List.of(text), List.of()));
  }
}
