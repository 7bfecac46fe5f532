package io.propolis.weave;

import static net.bytebuddy.matcher.ElementMatchers.isAnnotatedWith;

import io.propolis.api.spi.PlanningFailure;
import java.util.Optional;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import org.jspecify.annotations.Nullable;

/**
 * Puts advice behind the statement's gate by construction. Each method of an optional patch's
 * advice gets a first step, which returns at once if the patch is off, and a handler for what the
 * method throws. So no patch has to remember either.
 */
public final class GatedAdvice {
  private GatedAdvice() {}

  /** Called from inside Hive's classes. A patch that is no rule is off only by the mode. */
  public static boolean isOff(Class<?> patch) {
    Optional<Current> statement = Current.bound();
    if (!Installer.isActive() || !statement.isPresent()) {
      return true;
    }
    Patch installed = Installer.installed().get(patch);
    return installed instanceof Woven
        ? !statement.get().gate().isOn(((Woven) installed).entry())
        : statement.get().gate().isOff();
  }

  /**
   * Called from inside Hive's classes. Returns what the advice is to throw. A checked exception is
   * how advice speaks to Hive, and a {@link PlanningFailure} has been judged already.
   */
  public static @Nullable Throwable failed(Class<?> patch, Throwable failure) {
    Patch installed = Installer.installed().get(patch);
    boolean isBug =
        (failure instanceof RuntimeException || failure instanceof Error)
            && !(failure instanceof PlanningFailure);
    if (!isBug || !(installed instanceof Woven)) {
      return failure;
    }
    Current.bound().ifPresent(statement -> ((Woven) installed).failed(statement, failure));
    return null;
  }

  /** Returns the class file of some advice with both additions. It is woven, and never loaded. */
  static ClassFileLocator of(Class<?> advice, Class<?> patch) {
    return ClassFileLocator.Simple.of(
        new ByteBuddy()
            .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
            .with(TypeValidation.DISABLED)
            .decorate(advice)
            .visit(
                Advice.withCustomMapping()
                    .bind(Owner.class, patch)
                    .to(Additions.class)
                    .on(
                        isAnnotatedWith(Advice.OnMethodEnter.class)
                            .or(isAnnotatedWith(Advice.OnMethodExit.class))))
            .make());
  }

  static final class Additions {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Owner Class<?> patch) {
      return isOff(patch);
    }

    /** With a backup, the advice's own assignments to its parameters would go to a copy. */
    @Advice.OnMethodExit(onThrowable = Throwable.class, backupArguments = false)
    static void exit(
        @Owner Class<?> patch, @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      if (failure != null) {
        failure = failed(patch, failure);
      }
    }
  }
}
