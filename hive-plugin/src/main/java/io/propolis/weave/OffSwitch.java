package io.propolis.weave;

import static net.bytebuddy.matcher.ElementMatchers.isAnnotatedWith;

import java.util.function.BooleanSupplier;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;

/**
 * Makes {@code propolis.mode=off} hold by construction. Each method of an optional patch's advice
 * is given a first step that asks this switch, and returns at once if Propolis is off. So no patch
 * has to remember to ask, and none can analyze anything or throw while it is off.
 */
public final class OffSwitch {
  private static volatile BooleanSupplier isOn = () -> false;

  private OffSwitch() {}

  static void connect(BooleanSupplier source) {
    isOn = source;
  }

  /** Called from inside Hive's classes. */
  public static boolean isOff() {
    return !isOn.getAsBoolean();
  }

  /** Returns the class file of some advice with that first step. It is woven, and never loaded. */
  static ClassFileLocator before(Class<?> advice) {
    return ClassFileLocator.Simple.of(
        new ByteBuddy()
            .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
            .with(TypeValidation.DISABLED)
            .decorate(advice)
            .visit(
                Advice.to(Skip.class)
                    .on(
                        isAnnotatedWith(Advice.OnMethodEnter.class)
                            .or(isAnnotatedWith(Advice.OnMethodExit.class))))
            .make());
  }

  @SuppressWarnings("UnusedMethod") // Advice is copied, not called.
  static final class Skip {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter() {
      return isOff();
    }
  }
}
