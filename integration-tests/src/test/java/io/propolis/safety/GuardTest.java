package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.contains;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.Gate;
import io.propolis.engine.Host;
import io.propolis.engine.Pipeline;
import io.propolis.engine.catalog.Catalog;
import io.propolis.engine.settings.ServerSettings;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.StartupOptions;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.RelBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A guard stands between a rule and the planner, and never lets an unreviewed proposal through. */
class GuardTest {
  private final RuleGuard guard = mock(RuleGuard.class);
  private final Observer observer = mock(Observer.class);

  @BeforeEach
  void guardEveryRule() {
    when(guard.phase()).thenReturn(Phase.PPD);
    when(guard.guards(any())).thenReturn(true);
    when(guard.admits(any())).thenReturn(true);
  }

  private Pipeline pipeline(String mode) {
    PassProvider provider = mock(PassProvider.class);
    when(provider.guards()).thenReturn(List.of(guard));
    Registry registry = Registry.of(List.of(provider));
    Configuration conf = new Configuration(false);
    conf.set("propolis.mode", mode);
    ServerSettings server =
        new ServerSettings(
            new Catalog(registry, List.of()),
            conf,
            StartupOptions.of(new Properties(), List::of),
            getClass().getClassLoader());
    Host host = mock(Host.class);
    when(host.conf()).thenReturn(mock(HiveConf.class));
    return new Pipeline(new Gate(new Settings(conf, server), false), host, observer);
  }

  /** Runs Calcite's filter merge, under the guard, on two filters. Returns how many are left. */
  private long filtersLeft(String mode) {
    RelOptRule rule = pipeline(mode).guard(Phase.PPD, CoreRules.FILTER_MERGE);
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
    verify(observer).acted(any(), eq(guard));
  }

  @Test
  void shadowModeReportsAndLetsHiveBe() {
    assertThat(filtersLeft("shadow")).isEqualTo(1);
    verify(observer).acted(any(), eq(guard));
  }

  @Test
  void guardThatFailsSwitchesTheRuleOff() {
    AssertionError failure = new AssertionError("broken");
    when(guard.isRight(any(), any())).thenThrow(failure);

    assertThat(filtersLeft("on")).isEqualTo(2);
    verify(observer).failed(any(), contains("skipped"), eq(failure));
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "shadow"})
  void guardThatCannotChooseItsRulesIsLeftOut(String mode) {
    LinkageError failure = new LinkageError("broken");
    when(guard.guards(any())).thenThrow(failure);
    assertThat(filtersLeft(mode)).isEqualTo(1);
    verify(observer).failed(any(), eq("it was left out"), eq(failure));
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "shadow"})
  void guardThatForgetsItsPhaseIsLeftOut(String mode) {
    RuntimeException failure = new IllegalStateException("broken");
    when(guard.phase()).thenReturn(Phase.PPD).thenThrow(failure);
    assertThat(filtersLeft(mode)).isEqualTo(1);
    verify(observer).failed(any(), eq("it was left out"), eq(failure));
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "shadow"})
  void guardThatGivesNoRowTypeIsLeftOut(String mode) {
    RelDataType derived = mock(RelDataType.class);
    assertThat(pipeline(mode).rowType(mock(Aggregate.class), derived)).isSameAs(derived);
    verify(observer).failed(any(), eq("it was left out"), any(NullPointerException.class));
  }

  @Test
  void replacementWithOtherColumnsIsRefused() {
    when(guard.replacement(any(), any()))
        .thenAnswer(
            asked -> {
              RelBuilder builder = asked.<RelOptRuleCall>getArgument(0).builder();
              return Optional.of(builder.values(new String[] {"a"}, 1).build());
            });
    assertThat(filtersLeft("on")).isEqualTo(2);
    verify(observer).failed(any(), contains("skipped"), any(PlanningFailure.class));
  }

  @Test
  void matchThatIsRefusedNeedsNoReview() {
    when(guard.admits(any())).thenReturn(false);
    assertThat(filtersLeft("on")).isEqualTo(2);
    verify(observer).acted(any(), eq(guard));
    verify(guard, never()).isRight(any(), any());
  }
}
