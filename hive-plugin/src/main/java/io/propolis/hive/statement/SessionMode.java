package io.propolis.hive.statement;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.engine.settings.Setting;
import io.propolis.engine.settings.Settings.Mode;
import io.propolis.weave.JoinPoint;
import java.util.Collections;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Remembers the last valid mode that a session has SET, which counts if the next is mistyped. */
public final class SessionMode {
  /** Where the session keeps it. It is no setting, so it lacks their prefix. */
  private static final String LAST_GOOD = "io.propolis.last.good.mode";

  private SessionMode() {}

  public static JoinPoint joinPoint() {
    return JoinPoint.ql(
        "processors.SetProcessor", named("setConf").and(takesArguments(5)), Assignment.class);
  }

  /** Hears that SET or RESET is about to replace the value of a key. */
  public static void replacing(SessionState session, String key) {
    if (key.equals(Setting.MODE.key)) {
      String old = session.getOverriddenConfigurations().get(key);
      if (old == null) {
        session.getConf().unset(LAST_GOOD);
      } else if (Mode.of(old).isPresent()) {
        session.getConf().set(LAST_GOOD, old);
      }
    }
  }

  static Map<String, String> lastGood() {
    SessionState session = SessionState.get();
    String mode = session == null ? null : session.getConf().get(LAST_GOOD);
    return mode == null ? Collections.emptyMap() : Collections.singletonMap(Setting.MODE.key, mode);
  }

  static final class Assignment {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) SessionState session, @Advice.Argument(2) String key) {
      replacing(session, key);
    }
  }
}
