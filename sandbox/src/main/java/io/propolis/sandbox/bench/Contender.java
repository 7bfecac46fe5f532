package io.propolis.sandbox.bench;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.measure.Mode;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/** A way to run a workload. */
enum Contender {
  /** The query as written, with the plugin off. */
  STOCK,
  /** The query as written, with the plugin on. */
  PLUGIN,
  /** The reference rewrite, with the plugin off. */
  REFERENCE,
  /** What a user would try without the plugin: Hive's own aggregate push-down. */
  TRANSPOSE;

  private static final String TRANSPOSE_SETTING = "hive.transpose.aggr.join";

  String title() {
    return StringUtils.capitalize(toString());
  }

  boolean canRun(Workload workload) {
    return this == REFERENCE
        ? workload.reference() != null
        : this == PLUGIN || !workload.isTooLargeForStock();
  }

  /** Sets the session up for this contender, and gives the statement to run. */
  String prepare(HiveSession session, Workload workload) {
    (this == PLUGIN ? Mode.ON : Mode.OFF).applyTo(session);
    session.set(TRANSPOSE_SETTING, Boolean.toString(this == TRANSPOSE));
    return this == REFERENCE ? Objects.requireNonNull(workload.reference()) : workload.query();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
