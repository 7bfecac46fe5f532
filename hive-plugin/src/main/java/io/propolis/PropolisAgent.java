package io.propolis;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * Installs Propolis from {@code -javaagent:propolis.jar}, for a JVM that cannot attach to itself.
 */
public final class PropolisAgent {
  private PropolisAgent() {}

  /**
   * Complains to standard error, because touching the log now would forestall Hive's set-up of it.
   */
  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    Core.install(() -> instrumentation, System.err::println);
  }
}
