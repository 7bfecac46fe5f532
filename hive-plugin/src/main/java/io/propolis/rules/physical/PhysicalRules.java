package io.propolis.rules.physical;

/** The {@code physical} family. */
public final class PhysicalRules implements PassProvider {
  static final String FAMILY = "physical";

  @Override
  public List<Pass> passes() {
    return Collections.emptyList();
  }

  @Override
  public List<PhysicalRule<?>> physicalRules() {
    return Collections.singletonList(new RunWindowInRowMode());
  }
}
