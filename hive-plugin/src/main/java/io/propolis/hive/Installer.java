package io.propolis.hive;

import static net.bytebuddy.matcher.ElementMatchers.named;

import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.agent.builder.ResettableClassFileTransformer;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.matcher.ElementMatchers;
import net.bytebuddy.utility.JavaModule;
import org.jspecify.annotations.Nullable;

/**
 * Weaves the advice into Hive, at most once in a JVM, and all of it or none. Links to nothing of
 * Hive's until {@link Linkage} has found Hive as expected.
 */
public final class Installer {
  private static boolean decided;
  private static volatile boolean active;

  private Installer() {}

  /** Returns whether all advice is in place. Until then, what is woven already must do nothing. */
  static boolean isActive() {
    return active;
  }

  /** Installs Propolis, unless that was tried before. If it stands down, says why in one line. */
  public static synchronized void install(
      Callable<Instrumentation> agent, Consumer<String> complaints) {
    if (decided) {
      return;
    }
    decided = true;
    Optional<String> obstacle;
    try {
      obstacle = Linkage.obstacle(Installer.class.getClassLoader());
      if (!obstacle.isPresent()) {
        obstacle = weave(agent);
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      obstacle = Optional.of(e.toString());
    }
    active = !obstacle.isPresent();
    obstacle.ifPresent(
        why -> complaints.accept("Propolis stands down: " + why.replaceAll("\\s+", " ")));
  }

  private static Optional<String> weave(Callable<Instrumentation> agent)
      throws ClassNotFoundException {
    Map<Class<?>, List<JoinPoint>> targets = new LinkedHashMap<>();
    for (JoinPoint point : JoinPoint.all()) {
      Class<?> type = Class.forName(point.className(), false, Installer.class.getClassLoader());
      if (!canSeeUs(type.getClassLoader())) {
        return Optional.of(
            "its jar must be on the class path that holds hive-exec, not added by a session");
      }
      if (!point.existsIn(type)) {
        return Optional.of("this Hive lacks " + point);
      }
      targets.computeIfAbsent(type, unused -> new ArrayList<>()).add(point);
    }
    Instrumentation instrumentation;
    try {
      instrumentation = agent.call();
    } catch (Exception e) {
      return Optional.of(
          "it cannot attach to this JVM ("
              + e.getMessage()
              + "). Start the JVM with -javaagent:"
              + Installer.class.getProtectionDomain().getCodeSource().getLocation().getPath());
    }
    return retransform(targets, instrumentation);
  }

  private static boolean canSeeUs(ClassLoader loader) {
    try {
      return Class.forName(Installer.class.getName(), false, loader) == Installer.class;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static Optional<String> retransform(
      Map<Class<?>, List<JoinPoint>> targets, Instrumentation instrumentation) {
    List<String> errors = Collections.synchronizedList(new ArrayList<>());
    AgentBuilder builder =
        new AgentBuilder.Default(
                new ByteBuddy().with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE))
            .disableClassFormatChanges()
            .with(AgentBuilder.TypeStrategy.Default.DECORATE)
            .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
            .redefineOnly(targets.keySet().toArray(new Class<?>[0]))
            .with(AgentBuilder.RedefinitionStrategy.Listener.ErrorEscalating.FAIL_FAST)
            .with(
                new AgentBuilder.Listener.Adapter() {
                  @Override
                  public void onError(
                      String type,
                      @Nullable ClassLoader loader,
                      @Nullable JavaModule module,
                      boolean loaded,
                      Throwable error) {
                    errors.add("it cannot instrument " + type + " (" + error + ")");
                  }
                });
    Set<String> names = targets.keySet().stream().map(Class::getName).collect(Collectors.toSet());
    builder =
        builder.ignore(
            ElementMatchers.not(ElementMatchers.namedOneOf(names.toArray(new String[0]))));
    for (Map.Entry<Class<?>, List<JoinPoint>> target : targets.entrySet()) {
      for (JoinPoint point : target.getValue()) {
        builder =
            builder
                .type(
                    named(point.className()), ElementMatchers.is(target.getKey().getClassLoader()))
                .transform(
                    (type, description, loader, module, domain) -> type.visit(point.weaver()));
      }
    }
    ResettableClassFileTransformer transformer = builder.installOn(instrumentation);
    if (!errors.isEmpty()) {
      transformer.reset(instrumentation, AgentBuilder.RedefinitionStrategy.RETRANSFORMATION);
    }
    return errors.stream().findFirst();
  }
}
