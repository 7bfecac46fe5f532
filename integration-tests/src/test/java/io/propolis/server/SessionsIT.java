package io.propolis.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.PropolisHook;
import io.propolis.Thorough;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.adapter.jdbc.JdbcRules;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Many sessions on one HiveServer2, under SQL-standard authorization. */
@Thorough
class SessionsIT {
  private static final String USER = "analyst";
  private static final int STATEMENTS = 1000;

  /**
   * Calcite's cache of 1,000 metadata handlers keeps the latest planners of the sessions with
   * Propolis off alive. These many statements come before the first measurement.
   */
  private static final int FIRST_STATEMENTS = 200;

  /** Allows for which planners are in that cache. A leak would show as five times as much. */
  private static final double STEADY = 1.5;

  /** Eight sessions, each with settings of its own and what they must make of the sample query. */
  private static final List<Tenant> TENANTS =
      List.of(
          new Tenant("propolis.force=true", "fired: " + Sample.RULE),
          new Tenant("propolis.force=false", ""),
          new Tenant("propolis.mode=off", ""),
          new Tenant("propolis.mode=shadow", "would fire: " + Sample.RULE),
          new Tenant("propolis.rules.disabled=all", ""),
          new Tenant("propolis.explain=off", ""),
          new Tenant("propolis.explain=phases", "column-pruning"),
          new Tenant("propolis.mode=of", "warning: propolis.mode"));

  private static ServerProcess server;

  @BeforeAll
  static void startServer() throws Exception {
    server =
        new ServerProcess(
            Map.of(
                "hive.security.authorization.enabled", "true",
                "hive.security.authorization.manager",
                    "org.apache.hadoop.hive.ql.security.authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory",
                "hive.security.authenticator.manager",
                    "org.apache.hadoop.hive.ql.security.SessionStateUserAuthenticator"));
    try (HiveSession session = server.connect(USER)) {
      Script.parse("tables", Sample.TABLES).execute(session);
    }
  }

  @AfterAll
  static void stopServer() throws IOException {
    server.close();
  }

  @Test
  void aWrongPasswordIsRefused() {
    assertThatThrownBy(() -> server.connectWithPassword("guess"))
        .hasMessageContaining("Error validating the login");
  }

  @Test
  void setAffectsOneSessionOnly() throws Exception {
    try (HiveSession one = server.connect(USER);
        HiveSession other = server.connect(USER)) {
      one.set("propolis.force", "true");

      assertThat(one.explainCbo(Sample.QUERY).fired()).contains(Sample.RULE);
      assertThat(other.explainCbo(Sample.QUERY).fired()).isEmpty();
    }
  }

  @Test
  void theWhitelistEntryAdmitsOurSettingsAndNoOthers() throws Exception {
    try (HiveSession session = server.connect(USER)) {
      session.set("propolis.mode", "shadow");

      assertThat(session.execute("SET propolis.mode").lines())
          .containsExactly("propolis.mode=shadow");
      assertThatThrownBy(() -> session.set("hive.query.lifetime.hooks", ""))
          .hasMessageContaining("Cannot modify");
    }
  }

  @Test
  void aRewriteGivesNoAccess() throws Exception {
    try (HiveSession stranger = server.connect("stranger")) {
      stranger.set("propolis.force", "true");

      assertThatThrownBy(() -> stranger.execute(Sample.QUERY))
          .hasMessageContainingAll("Permission denied", "default.sales", "default.wanted");
    }
  }

  @Test
  void aSessionCannotMakeTheServerLoadAClass() throws Exception {
    String onTheClasspath = JdbcRules.JdbcSortRule.class.getName();
    try (HiveSession session = server.connect(USER)) {
      session.set("propolis.pass.mine.after", "ppd");
      session.set("propolis.pass.mine.rules", onTheClasspath);

      assertThat(session.explainCbo(Sample.QUERY).warnings())
          .singleElement()
          .asString()
          .contains("classes load only from the server's configuration");
    }
    assertThat(server.hasLoaded(PropolisHook.class.getName())).isTrue();
    assertThat(server.hasLoaded(onTheClasspath)).isFalse();
  }

  @Test
  void eightSessionsCompileAtOnceWithNoCrossTalkAndNoGrowth() throws Exception {
    Map<Tenant, String> alone = new HashMap<>();
    for (Tenant tenant : TENANTS) {
      alone.put(tenant, tenant.explain(1).iterator().next());
      tenant.check(alone.get(tenant));
    }
    compileAtOnce(alone, FIRST_STATEMENTS / TENANTS.size());
    Map<String, Long> before = server.liveBytes();

    compileAtOnce(alone, (STATEMENTS - FIRST_STATEMENTS) / TENANTS.size());

    Map<String, Long> after = server.liveBytes();
    for (String classes : List.of("io\\.propolis\\..*", ".*ThreadLocalMap\\$Entry", ".*")) {
      long first = bytes(before, classes);
      long last = bytes(after, classes);
      System.out.printf("Live bytes of %s: %d, then %d%n", classes, first, last);
      assertThat(last).as(classes).isPositive().isLessThan((long) (first * STEADY));
    }
  }

  private static void compileAtOnce(Map<Tenant, String> alone, int each) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(TENANTS.size());
    try {
      Map<Tenant, Future<Set<String>>> outputs = new HashMap<>();
      TENANTS.forEach(tenant -> outputs.put(tenant, threads.submit(() -> tenant.explain(each))));
      for (Tenant tenant : TENANTS) {
        assertThat(outputs.get(tenant).get())
            .as(tenant.setting())
            .containsExactly(alone.get(tenant));
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static long bytes(Map<String, Long> live, String classes) {
    return live.keySet().stream().filter(name -> name.matches(classes)).mapToLong(live::get).sum();
  }

  private record Tenant(String setting, String inReport) {
    /** The distinct outputs of explaining the query many times in one session. */
    Set<String> explain(int times) throws Exception {
      try (HiveSession session = server.connect(USER)) {
        session.set("propolis.force", "true");
        session.execute("SET " + setting);
        return IntStream.range(0, times)
            .mapToObj(i -> session.explainCbo(Sample.QUERY).text())
            .collect(Collectors.toSet());
      }
    }

    void check(String output) {
      if (inReport.isEmpty()) {
        assertThat(output).as(setting).doesNotContain("PROPOLIS:");
      } else {
        assertThat(output).as(setting).contains(inReport);
      }
    }
  }
}
