package io.propolis.weave;

import static net.bytebuddy.matcher.ElementMatchers.named;

import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.AsmVisitorWrapper;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.matcher.ElementMatcher;
import org.jspecify.annotations.Nullable;

/** A method of Hive's and the advice that goes into it. */
public final class JoinPoint {
  private static final String QL = "org.apache.hadoop.hive.ql.";

  private final String className;
  private final ElementMatcher<? super MethodDescription> method;
  private final Class<?> advice;

  /** The patch whose switch turns the advice off; none if it always runs. */
  private final @Nullable Class<?> owner;

  /** Whether it has been given another owner than its patch. */
  private final boolean settled;

  /** Takes the class by name, since loading it is the installer's business. */
  public JoinPoint(
      String className, ElementMatcher<? super MethodDescription> method, Class<?> advice) {
    this(className, method, advice, null, false);
  }

  private JoinPoint(
      String className,
      ElementMatcher<? super MethodDescription> method,
      Class<?> advice,
      @Nullable Class<?> owner,
      boolean settled) {
    this.owner = owner;
    this.settled = settled;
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
   * Returns this join point for a method that runs after compilation. No statement is bound then,
   * so the advice has to ask a gate itself.
   */
  public JoinPoint atRunTime() {
    return new JoinPoint(className, method, advice, null, true);
  }

  /** Returns this join point with advice that only {@code propolis.mode=off} switches off. */
  public JoinPoint evenIfDisabled() {
    return new JoinPoint(className, method, advice, Patch.class, true);
  }

  /** Returns this join point with its advice behind the gate; see {@link GatedAdvice}. */
  JoinPoint gatedAs(Class<?> patch) {
    return settled ? this : new JoinPoint(className, method, advice, patch, true);
  }

  String className() {
    return className;
  }

  boolean existsIn(Class<?> type) {
    return TypeDescription.ForLoadedType.of(type).getDeclaredMethods().filter(method).size() == 1;
  }

  AsmVisitorWrapper weaver() {
    return (owner == null
            ? Advice.to(advice)
            : Advice.withCustomMapping()
                .bind(Owner.class, owner)
                .to(advice, GatedAdvice.of(advice, owner)))
        .on(method);
  }

  @Override
  public String toString() {
    return className + " with a method such that " + method;
  }
}
