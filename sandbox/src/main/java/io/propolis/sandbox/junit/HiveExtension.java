package io.propolis.sandbox.junit;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.script.Script;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Tests rules on a real Hive: SQL in, assertions out. A test class gets a database of its own, and
 * each test a new session with {@code propolis.strict} and {@code propolis.force} set.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final HiveExtension HIVE = HiveExtension.withSetup("CREATE TABLE t (k INT); ...");
 *
 * @Test
 * void firesOnACount() {
 *   HIVE.assertThat("SELECT count(*) FROM t").fires("MyRule").returnsSameRows();
 * }
 * }</pre>
 */
public final class HiveExtension
    implements BeforeAllCallback, AfterAllCallback, BeforeEachCallback, AfterEachCallback {
  private static final AtomicInteger DATABASES = new AtomicInteger();

  private final Script setup;
  private final String database = "junit_" + DATABASES.incrementAndGet();
  private @Nullable EmbeddedSession session;

  private HiveExtension(Script setup) {
    this.setup = setup;
  }

  /** The script runs once, before the class's first test. */
  public static HiveExtension withSetup(String script) {
    return new HiveExtension(Script.parse("setup", script));
  }

  /** The running test's session. */
  public EmbeddedSession session() {
    return Objects.requireNonNull(session, "There is a session only while a test runs");
  }

  /** Changes a setting for the rest of the running test. */
  public HiveExtension set(String key, String value) {
    session().set(key, value);
    return this;
  }

  /** Plans the statement, for assertions on it. */
  public QueryAssert assertThat(String sql) {
    return new QueryAssert(session(), sql, database);
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    try (HiveSession creator = EmbeddedHive.get().openLeanSession(Map.of())) {
      creator.execute("CREATE DATABASE " + database);
      creator.execute("USE " + database);
      setup.execute(creator);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    session =
        EmbeddedHive.get()
            .openLeanSession(Map.of("propolis.strict", "true", "propolis.force", "true"));
    session.execute("USE " + database);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (session != null) {
      session.close();
      session = null;
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    try (HiveSession cleaner = EmbeddedHive.get().openSession(EmbeddedHive.TRANSACTIONAL)) {
      cleaner.execute("DROP DATABASE IF EXISTS " + database + " CASCADE");
    }
  }
}
