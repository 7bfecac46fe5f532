package io.propolis.hive;

import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Snapshots;
import io.propolis.engine.settings.Settings;
import java.util.Optional;

/** The switch of all advice that keeps snapshots apart. */
final class SnapshotRepair {
  private SnapshotRepair() {}

  /** Returns the repair, unless it is switched off. In shadow mode it only reports. */
  static Optional<RuleGuard> in(Settings settings) {
    return Server.catalog().registry().guards().stream()
        .filter(guard -> Registry.nameOf(guard).equals(Snapshots.REPAIR))
        .filter(settings.switches()::isOn)
        .findFirst();
  }

  static boolean acts(Settings settings) {
    return settings.mode() == Settings.Mode.ON && in(settings).isPresent();
  }

  /** Returns whether it acts on the statement that this thread compiles. */
  static boolean acts() {
    return Statement.current().filter(statement -> acts(statement.settings())).isPresent();
  }
}
