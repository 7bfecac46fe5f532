package io.propolis.weave;

import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/**
 * Installs Propolis, at most once in a JVM. Without its core it stands down; any other patch that
 * does not fit this Hive is left out alone.
 */
public final class Installer {
  private static boolean decided;
  private static volatile boolean active;
  private static volatile Map<Class<?>, Patch> installed = Collections.emptyMap();
  private static volatile Map<Class<?>, String> leftOut = Collections.emptyMap();

  private final Linkage linkage;
  private final Map<Class<?>, Patch> fitting = new LinkedHashMap<>();
  private final Map<Class<?>, String> obstacles = new LinkedHashMap<>();

  private Installer(List<Class<? extends Patch>> optional) {
    linkage = new Linkage(Installer.class.getClassLoader(), optional);
  }

  /** Returns whether the core is in place. Until then, what is woven already must do nothing. */
  public static boolean isActive() {
    return active;
  }

  /** Returns the optional patches that are in place, by their classes. */
  public static Map<Class<?>, Patch> installed() {
    return installed;
  }

  /** Says of each other patch why it is not. */
  public static Map<Class<?>, String> leftOut() {
    return leftOut;
  }

  /** Installs Propolis, unless that was tried before. If it stands down, says why in one line. */
  public static synchronized void install(
      Class<? extends Patch> core,
      List<Class<? extends Patch>> optional,
      Callable<Instrumentation> agent,
      Consumer<String> complaints) {
    if (decided) {
      return;
    }
    decided = true;
    Optional<String> obstacle;
    try {
      obstacle = new Installer(optional).install(core, optional, agent);
    } catch (RuntimeException | LinkageError e) {
      obstacle = Optional.of(e.toString());
    }
    obstacle.ifPresent(
        why -> complaints.accept("Propolis stands down: " + why.replaceAll("\\s+", " ")));
  }

  private Optional<String> install(
      Class<? extends Patch> core,
      List<Class<? extends Patch>> optional,
      Callable<Instrumentation> agent) {
    Optional<String> surprise = linkage.surpriseInPlanner();
    if (surprise.isPresent()) {
      return surprise;
    }
    check(core);
    if (obstacles.isEmpty()) {
      optional.forEach(this::check);
      try {
        weave(agent.call(), core);
      } catch (Exception e) {
        return Optional.of(
            "it cannot attach to this JVM ("
                + e.getMessage()
                + "). Start the JVM with -javaagent:"
                + Installer.class.getProtectionDomain().getCodeSource().getLocation().getPath());
      }
    }
    if (!obstacles.containsKey(core)) {
      fitting.keySet().removeAll(obstacles.keySet());
      fitting.remove(core);
      leftOut = Collections.unmodifiableMap(obstacles);
      installed = Collections.unmodifiableMap(fitting);
      active = true;
    }
    return Optional.ofNullable(obstacles.get(core));
  }

  private void check(Class<? extends Patch> type) {
    Optional<String> obstacle = linkage.obstacle(type);
    try {
      if (!obstacle.isPresent()) {
        Patch patch = type.getConstructor().newInstance();
        obstacle = Weaver.obstacle(patch.joinPoints());
        fitting.put(type, patch);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      obstacle = Optional.of(String.valueOf(e.getCause() == null ? e : e.getCause()));
    }
    obstacle.ifPresent(why -> obstacles.put(type, why));
  }

  /** Rewriting a class is slow, so all patches go in at once, and one by one only if that fails. */
  private void weave(Instrumentation instrumentation, Class<?> core) {
    fitting.keySet().removeAll(obstacles.keySet());
    List<JoinPoint> all = new ArrayList<>();
    fitting.values().forEach(patch -> all.addAll(joinPointsOf(patch, core)));
    if (Weaver.weave(all, instrumentation).isPresent()) {
      fitting.forEach(
          (type, patch) -> {
            if (!obstacles.containsKey(core)) {
              Weaver.weave(joinPointsOf(patch, core), instrumentation)
                  .ifPresent(why -> obstacles.put(type, why));
            }
          });
    }
  }

  private static List<JoinPoint> joinPointsOf(Patch patch, Class<?> core) {
    List<JoinPoint> points = new ArrayList<>(patch.joinPoints());
    points.replaceAll(point -> core.isInstance(patch) ? point : point.gatedAs(patch.getClass()));
    return points;
  }
}
