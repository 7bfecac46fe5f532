package io.propolis.hive.statement;

import static net.bytebuddy.matcher.ElementMatchers.isConstructor;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.engine.settings.StartupOptions;
import io.propolis.weave.JoinPoint;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Gives Hive's configurations the server's {@link StartupOptions}, so that SET shows them and RESET
 * returns to them. By itself, Hive takes from the system properties only the keys that it knows.
 */
public final class ServerOptions {
  private static volatile @Nullable StartupOptions fixed;

  private ServerOptions() {}

  public static List<JoinPoint> joinPoints() {
    String conf = "org.apache.hadoop.hive.conf.HiveConf";
    return Arrays.asList(
        new JoinPoint(conf, named("getConfSystemProperties"), NewConf.class),
        new JoinPoint(
            conf,
            isConstructor().and(takesArguments(1)).and(takesArgument(0, named(conf))),
            CopiedConf.class));
  }

  /** Returns the options, which from now on no session's {@code SET system:} can change. */
  static StartupOptions fix() {
    StartupOptions options = current();
    fixed = options;
    return options;
  }

  /** The agent starts before HiveServer2 has turned {@code --hiveconf} into properties. */
  private static StartupOptions current() {
    StartupOptions options = fixed;
    return options != null
        ? options
        : StartupOptions.of(
            System.getProperties(), () -> ManagementFactory.getRuntimeMXBean().getInputArguments());
  }

  /** Adds the options to the properties that a new configuration takes. */
  public static void addTo(Map<String, String> properties) {
    properties.putAll(current().all());
  }

  /** Completes a copy of a configuration that may be older than the advice, as the server's is. */
  public static void complete(Configuration copy) {
    current().notOverriddenIn(copy).forEach(copy::set);
  }

  static final class NewConf {
    @Advice.OnMethodExit
    static void exit(@Advice.Return Map<String, String> properties) {
      addTo(properties);
    }
  }

  static final class CopiedConf {
    @Advice.OnMethodExit
    static void exit(@Advice.This Configuration copy) {
      complete(copy);
    }
  }
}
