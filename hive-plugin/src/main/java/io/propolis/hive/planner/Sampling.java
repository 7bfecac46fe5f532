package io.propolis.hive.planner;

import io.propolis.estimate.metastore.Sampler;
import io.propolis.estimate.sample.FileSampler;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.util.Collections;
import java.util.List;

/** All sampling hangs on this patch, so a Hive whose readers it does not fit loses nothing else. */
public final class Sampling implements Patch {
  @Override
  public List<JoinPoint> joinPoints() {
    return Collections.emptyList();
  }

  static Sampler samplerOf(Statement statement) {
    return statement.sampler(
        notes ->
            statement
                .settings()
                .sampling()
                .map(limits -> FileSampler.create(statement.conf(), limits, notes))
                .orElse(Sampler.NONE));
  }
}
