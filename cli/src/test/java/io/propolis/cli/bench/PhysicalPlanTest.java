package io.propolis.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.bench.PlanCheck.Finding;
import io.propolis.cli.bench.TezGraph.Scan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;

class PhysicalPlanTest {
  private static final Scan PRUNED = new Scan("store_sales", true, false);
  private static final Scan WHOLE = new Scan("store_sales", false, false);

  private static List<String> faults(List<Scan> off, List<Scan> on) {
    Finding finding = new Finding("q", List.of(), new HashMap<>(), new ArrayList<>());
    PruningCommand.inspectDynamic(new PhysicalPlan(off), new PhysicalPlan(on), finding);
    return finding.faults();
  }

  @Test
  void aScanThatIsNoLongerPrunedIsALoss() {
    assertThat(faults(List.of(PRUNED, PRUNED), List.of(WHOLE)))
        .containsExactly("store_sales loses dynamic pruning");
  }

  @Test
  void mergingPrunedScansOrRepeatingAWholeOneIsNot() {
    assertThat(faults(List.of(PRUNED, PRUNED), List.of(PRUNED))).isEmpty();
    assertThat(faults(List.of(WHOLE), List.of(WHOLE, WHOLE))).isEmpty();
  }
}
