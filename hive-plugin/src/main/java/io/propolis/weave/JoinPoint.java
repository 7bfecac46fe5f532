package io.propolis.weave;

import static net.bytebuddy.matcher.ElementMatchers.named;

import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.matcher.ElementMatcher;

/** A method of Hive's and the advice that goes into it. */
public final class JoinPoint {
  private static final String QL = "org.apache.hadoop.hive.ql.";

  private final String className;
  private final ElementMatcher<? super MethodDescription> method;
  private final Class<?> advice;
  private final Gate gate;

  private enum Gate {
    NONE,
    OFF_SWITCH,
    OWN
  }

  /** Takes the class by name, since loading it is the installer's business. */
  public JoinPoint(
      String className, ElementMatcher<? super MethodDescription> method, Class<?> advice) {
    this(className, method, advice, Gate.NONE);
  }

  private JoinPoint(
      String className,
      ElementMatcher<? super MethodDescription> method,
      Class<?> advice,
      Gate gate) {
    this.gate = gate;
    this.className = className;
    this.method = method;
    this.advice = advice;
  }

  /** Names a class below {@code org.apache.hadoop.hive.ql}, and its only method of a name. */
  public static JoinPoint ql(String className, String method, Class<?> advice) {
    return ql(className, named(method), advice);
  }

  /** Names a class below {@code org.apache.hadoop.hive.ql}, and one of its methods. */
  public static JoinPoint ql(
      String className, ElementMatcher<? super MethodDescription> method, Class<?> advice) {
    return new JoinPoint(QL + className, method, advice);
  }

  /**
   * Returns this join point for a method that runs after compilation. The {@link OffSwitch} knows
   * no statement then, so the advice has to read the mode itself.
   */
  public JoinPoint atRunTime() {
    return new JoinPoint(className, method, advice, Gate.OWN);
  }

  /** Returns this join point with its advice behind the {@link OffSwitch}. */
  JoinPoint switched() {
    return gate == Gate.OWN ? this : new JoinPoint(className, method, advice, Gate.OFF_SWITCH);
  }

  String className() {
    return className;
  }

  boolean existsIn(Class<?> type) {
    return TypeDescription.ForLoadedType.of(type).getDeclaredMethods().filter(method).size() == 1;
  }

  AsmVisitorWrapper weaver() {
    return (gate == Gate.OFF_SWITCH
            ? Advice.to(advice, OffSwitch.before(advice))
            : Advice.to(advice))
        .on(method);
  }

  @Override
  public String toString() {
    return className + " with a method such that " + method;
  }
}
