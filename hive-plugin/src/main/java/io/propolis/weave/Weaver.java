package io.propolis.weave;

import static net.bytebuddy.matcher.ElementMatchers.named;

import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.builder.AgentBuilder;
import net.bytebuddy.agent.builder.ResettableClassFileTransformer;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.matcher.ElementMatchers;
import net.bytebuddy.utility.JavaModule;
import org.jspecify.annotations.Nullable;

/** Copies advice into Hive's classes. */
final class Weaver {
  private Weaver() {}

  /** Says why some join points cannot take their advice, as far as that shows beforehand. */
  static Optional<String> obstacle(List<JoinPoint> points) throws ClassNotFoundException {
    for (JoinPoint point : points) {
      Class<?> type = load(point);
      if (!canSeeUs(type.getClassLoader())) {
        return Optional.of(
            "its jar must be on the class path that holds hive-exec, not added by a session");
      }
      if (!point.existsIn(type)) {
        return Optional.of("this Hive lacks " + point);
      }
    }
    return Optional.empty();
  }

  private static Class<?> load(JoinPoint point) throws ClassNotFoundException {
    return Class.forName(point.className(), false, Weaver.class.getClassLoader());
  }

  private static boolean canSeeUs(ClassLoader loader) {
    try {
      return Class.forName(Weaver.class.getName(), false, loader) == Weaver.class;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Weaves all of the advice, or none and says why. */
  static Optional<String> weave(List<JoinPoint> points, Instrumentation instrumentation) {
    if (points.isEmpty()) {
      return Optional.empty();
    }
    List<String> errors = Collections.synchronizedList(new ArrayList<>());
    try {
      ResettableClassFileTransformer transformer = agent(points, errors).installOn(instrumentation);
      if (!errors.isEmpty()) {
        transformer.reset(instrumentation, AgentBuilder.RedefinitionStrategy.RETRANSFORMATION);
      }
    } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
      errors.add(e.toString());
    }
    return errors.stream().findFirst();
  }

  private static AgentBuilder agent(List<JoinPoint> points, List<String> errors)
      throws ClassNotFoundException {
    Set<Class<?>> types = new LinkedHashSet<>();
    for (JoinPoint point : points) {
      types.add(load(point));
    }
    AgentBuilder builder =
        new AgentBuilder.Default(
                new ByteBuddy().with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE))
            .disableClassFormatChanges()
            .with(AgentBuilder.TypeStrategy.Default.DECORATE)
            .with(AgentBuilder.RedefinitionStrategy.RETRANSFORMATION)
            .redefineOnly(types.toArray(new Class<?>[0]))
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
                })
            .ignore(
                ElementMatchers.not(
                    ElementMatchers.namedOneOf(
                        types.stream().map(Class::getName).toArray(String[]::new))));
    for (JoinPoint point : points) {
      builder =
          builder
              .type(named(point.className()), ElementMatchers.is(load(point).getClassLoader()))
              .transform((type, description, loader, module, domain) -> type.visit(point.weaver()));
    }
    return builder;
  }
}
