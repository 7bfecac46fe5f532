package io.propolis.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.cluster.AuditLog.Access;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.tez.dag.api.TezConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Hive logs in from a keytab and acts for alice and bob. {@link KerberosIT} runs this. */
@EnabledIfEnvironmentVariable(named = "PROPOLIS_KERBEROS", matches = ".+")
class KerberosCases {
  /** The tables have no statistics, so they are sampled. */
  private static final String SETUP =
      """
      SET hive.stats.autogather=false;
      SET hive.stats.column.autogather=false;
      CREATE TABLE shared STORED AS ORC AS SELECT pos id, sha2(cast(pos AS STRING), 256) card
        FROM (SELECT posexplode(split(space(2999), ' '))) t;
      CREATE TABLE own_orc LIKE shared STORED AS ORC;
      CREATE TABLE own_parquet LIKE shared STORED AS PARQUET;
      CREATE TABLE own_text LIKE shared STORED AS TEXTFILE;
      FROM shared INSERT INTO own_orc SELECT * INSERT INTO own_parquet SELECT * INSERT INTO own_text SELECT *;
      """;

  /** Only alice may read their files. Hive's own user may not. */
  private static final List<String> OWN_TABLES = List.of("own_orc", "own_parquet", "own_text");

  private static final String SAMPLED = "3,000 rows; sampled card, id";
  private static final String JAR = "/propolis-exec-";

  /** How many file systems and tokens there are more than before. */
  private record Growth(int fileSystems, int tokensIssued, int tokensHeld) {}

  private static UserSession alice;

  @BeforeAll
  static void createTables() throws Exception {
    String keytab = System.getenv("PROPOLIS_CLUSTER") + "/keytab";
    UserGroupInformation.loginUserFromKeytab("hive/localhost", keytab);
    FileSystem hdfs =
        UserSession.hdfsOf(
            UserGroupInformation.loginUserFromKeytabAndReturnUGI("hadoop/localhost", keytab));
    // Hive's splits use a folder named for the container's Unix user, which here is one for all.
    String staging = TezConfiguration.TEZ_AM_STAGING_DIR_DEFAULT;
    for (String folder : List.of("/tmp", "/user", "/warehouse", staging)) {
      FileSystem.mkdirs(hdfs, new Path(folder), new FsPermission("1777"));
    }
    EmbeddedHive.get();
    alice = logIn("alice", "off");
    Script.parse("setup", SETUP).execute(alice);
    alice.set("propolis.mode", "on");
    for (String table : OWN_TABLES) {
      chmod(table, "600");
    }
  }

  @AfterAll
  static void logOut() {
    alice.close();
  }

  @Test
  void samplingReadsAsTheStatementsUser() throws IOException {
    for (String table : OWN_TABLES) {
      AuditLog audit = new AuditLog();
      assertThat(estimated(alice, table)).endsWith(SAMPLED);
      assertThat(logins(audit.of("open", table))).containsOnly("alice PROXY");
    }
  }

  @Test
  void cachedSampleServesItsOwnUserWhileThatUserMayRead() throws Exception {
    try (UserSession first = logIn("alice", "on");
        UserSession again = logIn("alice", "on");
        UserSession bob = logIn("bob", "on")) {
      List.of(first, again, bob).forEach(it -> it.set("propolis.sample.cache", "true"));
      assertThat(estimated(first, "shared")).endsWith(SAMPLED);

      AuditLog audit = new AuditLog();
      assertThat(estimated(again, "shared")).endsWith(SAMPLED);
      assertThat(audit.of("open", "shared")).isEmpty();
      assertThat(estimated(bob, "shared")).endsWith(SAMPLED);
      assertThat(logins(audit.of("open", "shared"))).containsOnly("bob PROXY");

      chmod("shared", "600");
      assertThat(estimated(bob, "shared"))
          .contains("AccessControlException")
          .doesNotContain("sampled", "3,000");
    } finally {
      chmod("shared", "644");
    }
  }

  @Test
  void eachUserShipsAPrivateJar() throws Exception {
    // Alice's Tez session is open already, and bob's starts with the jar.
    Path alices = runWithJar(alice);
    Path bobs;
    try (UserSession bob = logIn("bob", "on")) {
      bobs = runWithJar(bob);
      assertCannotList(bob, alices.getParent());
      assertCannotList(alice, bobs.getParent());
    }
    try (UserSession later = logIn("bob", "on")) {
      assertThat(later.hdfs().exists(bobs)).as("the jar outlives its session").isFalse();
    }
  }

  @Test
  void fileSystemsAndTokensGrowAsOnStockHive() throws Exception {
    List<Growth> stock = growthOverSessions("off");
    assertThat(stock).anyMatch(it -> it.fileSystems() > 0 && it.tokensIssued() > 0);

    AuditLog audit = new AuditLog();
    assertThat(growthOverSessions("on")).isEqualTo(stock);
    assertThat(audit.of("create", JAR)).as("uploads of the jar").hasSize(1);
    assertThat(logins(audit.of("open", "own_text"))).as("samples").contains("alice PROXY");
  }

  /** Returns where the jar went. Strict mode rules out a second try without it. */
  private static Path runWithJar(UserSession session) throws IOException {
    String name = session.user.getUserName();
    AuditLog audit = new AuditLog();
    assertThat(explain(session, "shared").fired()).contains("AggregateInBuckets");
    assertThat(session.execute(query("shared")).lines())
        .containsExactlyInAnyOrder("0\t109", "1\t94");

    List<Access> uploads = audit.of("create", JAR);
    assertThat(logins(uploads)).containsExactly(name + " PROXY");
    String jar = uploads.get(0).path();
    assertThat(logins(audit.of("open", jar))).containsOnly(name + " TOKEN");
    return new Path(jar);
  }

  private static void assertCannotList(UserSession session, Path folder) {
    assertThatThrownBy(() -> session.hdfs().listStatus(folder))
        .isInstanceOf(AccessControlException.class);
  }

  /** Measures after each statement and each session. The first session runs them, the rest plan. */
  private static List<Growth> growthOverSessions(String mode) throws Exception {
    List<Growth> steps = new ArrayList<>();
    AuditLog audit = new AuditLog();
    int before = fileSystems();
    for (int i = 0; i < 8; i++) {
      UserSession session = logIn("alice", mode);
      try (session) {
        for (String table : OWN_TABLES) {
          session.execute((i == 0 ? "" : "EXPLAIN ") + query(table));
          steps.add(growth(before, audit, session));
        }
      }
      steps.add(growth(before, audit, session));
    }
    return steps;
  }

  private static Growth growth(int before, AuditLog audit, UserSession session) throws Exception {
    return new Growth(
        fileSystems() - before,
        audit.of("getDelegationToken", "").size(),
        session.user.getTokens().size() + UserGroupInformation.getLoginUser().getTokens().size());
  }

  private static int fileSystems() throws ReflectiveOperationException {
    Method size = FileSystem.class.getDeclaredMethod("cacheSize");
    size.setAccessible(true);
    return (int) size.invoke(null);
  }

  /** Without the cache, each statement reads its sample. */
  private static UserSession logIn(String user, String mode) throws IOException {
    return new UserSession(
        user,
        Map.of(
            "propolis.mode", mode,
            "propolis.force", "true",
            "propolis.strict", "true",
            "propolis.sample.cache", "false"));
  }

  private static String query(String table) {
    return """
        SELECT a.id %% 2, count(*) FROM %1$s a JOIN %1$s b ON a.id = b.id
        WHERE a.card LIKE 'a%%' GROUP BY a.id %% 2"""
        .formatted(table);
  }

  private static Explain explain(UserSession session, String table) {
    return session.explainCbo(query(table));
  }

  private static String estimated(UserSession session, String table) {
    return String.join("\n", explain(session, table).estimated());
  }

  private static List<String> logins(List<Access> accesses) {
    return accesses.stream().map(it -> it.user() + " " + it.login()).toList();
  }

  private static void chmod(String table, String mode) throws Exception {
    for (FileStatus file : alice.hdfs().listStatus(new Path("/warehouse", table))) {
      alice.hdfs().setPermission(file.getPath(), new FsPermission(mode));
    }
  }
}
