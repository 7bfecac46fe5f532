package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Observer;
import io.propolis.engine.Host;
import io.propolis.engine.Pipeline;
import io.propolis.engine.settings.Catalog;
import io.propolis.engine.settings.Settings;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

/** A guard stands between a rule and the planner, and never lets an unreviewed proposal through. */
class GuardTest {
  private final RuleGuard guard = mock(RuleGuard.class);
  private final Observer observer = mock(Observer.class);

  /** Runs Calcite's filter merge, under the guard, on two filters. Returns how many are left. */
  private long filtersLeft(String mode) {
    when(guard.phase()).thenReturn(Phase.PPD);
    when(guard.guards(any())).thenReturn(true);
    PassProvider provider = mock(PassProvider.class);
    when(provider.guards()).thenReturn(List.of(guard));
    Registry registry = Registry.of(List.of(provider));
    Configuration conf = new Configuration(false);
    conf.set("propolis.mode", mode);
    Settings settings =
        new Settings(conf, new Catalog(registry, conf, getClass().getClassLoader()));
    RelOptRule rule =
        new Pipeline(settings, registry, mock(Host.class), observer, false)
            .guard(Phase.PPD, CoreRules.FILTER_MERGE);

    RelBuilder builder =
        RelBuilder.create(
            Frameworks.newConfigBuilder()
                .defaultSchema(Frameworks.createRootSchema(false))
                .build());
    builder
        .values(new String[] {"a", "b"}, true, false, false, true)
        .filter(builder.field(0))
        .filter(builder.field(1));
    HepPlanner planner = new HepPlanner(HepProgram.builder().addRuleInstance(rule).build());
    planner.setRoot(builder.build());
    return Plans.nodes(planner.findBestExp()).stream().filter(Filter.class::isInstance).count();
  }

  @Test
  void rightProposalPasses() {
    when(guard.isRight(any(), any())).thenReturn(true);

    assertThat(filtersLeft("on")).isEqualTo(1);
  }

  @Test
  void wrongProposalIsRefused() {
    assertThat(filtersLeft("on")).isEqualTo(2);
    verify(observer).guardActed(guard);
  }

  @Test
  void shadowModeReportsAndLetsHiveBe() {
    assertThat(filtersLeft("shadow")).isEqualTo(1);
    verify(observer).guardActed(guard);
  }

  @Test
  void guardThatFailsSwitchesTheRuleOff() {
    AssertionError failure = new AssertionError("broken");
    when(guard.isRight(any(), any())).thenThrow(failure);

    assertThat(filtersLeft("on")).isEqualTo(2);
    verify(observer).guardFailed(guard, failure);
  }
}
