package io.propolis.rules.physical;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.PhysicalRule;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The {@code physical} family. */
public final class PhysicalRules implements PassProvider {
  static final String FAMILY = "physical";

  @Override
  public List<Pass> passes() {
    return Collections.emptyList();
  }

  @Override
  public List<PhysicalRule<?>> physicalRules() {
    return Arrays.asList(new ParseJsonOnce());
  }
}
