package com.example.rules;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.List;

/** Tells Propolis where the rule runs. It is found through {@code META-INF/services}. */
public final class ExamplePasses implements PassProvider {
  @Override
  public List<Pass> passes() {
    // After push-down the filter sits on its scan, and partition pruning is still to come.
    return List.of(
        Pass.builder("example", Place.after(Phase.PPD)).rules(new ConvertPrefixToRange()).build());
  }
}
