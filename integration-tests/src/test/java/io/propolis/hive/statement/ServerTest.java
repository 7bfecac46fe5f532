package io.propolis.hive.statement;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.api.Pass;
import io.propolis.api.Patterns;
import io.propolis.engine.settings.ServerSettings;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.StartupOptions;
import io.propolis.sandbox.hive.EmbeddedHive;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.util.List;
import java.util.Properties;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading the server's files, which happens inside some user's first statement. */
public class ServerTest {
  private static final String RULES = "propolis.pass.site.rules";

  @TempDir Path folder;

  /** Loadable by name. */
  public static class SiteRule extends RelOptRule {
    public SiteRule() {
      super(Patterns.any(RelNode.class));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {}
  }

  /** Its initializer throws an error, which the JVM does not wrap. */
  public static final class BrokenRule extends SiteRule {
    public static final RelOptRule INSTANCE = fail();

    private static RelOptRule fail() {
      throw new AssertionError("broken");
    }
  }

  /** The JVM's own catalog, which other tests use, must come from the sandbox's files. */
  @BeforeAll
  static void startHive() {
    EmbeddedHive.get();
  }

  @Test
  void followsAnXIncludeUnderDoAs() throws IOException {
    write("rules.xml", site(RULES, SiteRule.class.getName()));
    URL file =
        write(
            "hive-site.xml",
            """
            <configuration xmlns:xi="http://www.w3.org/2001/XInclude">
              <xi:include href="%s"/>
            </configuration>
            """
                .formatted(folder.resolve("rules.xml").toUri()));
    UserGroupInformation proxy =
        UserGroupInformation.createProxyUser("guest", UserGroupInformation.getCurrentUser());

    ServerSettings catalog = proxy.doAs((PrivilegedAction<ServerSettings>) () -> load(file));

    assertThat(using(SiteRule.class, catalog).passes()).extracting(Pass::name).contains("site");
  }

  @Test
  void leavesOutAFileThatIsMalformedOrGone() throws IOException {
    ServerSettings catalog =
        load(
            write("malformed.xml", "<configuration><property>"),
            folder.resolve("gone.xml").toUri().toURL(),
            write("sound.xml", site(RULES, SiteRule.class.getName())));

    assertThat(using(SiteRule.class, catalog).passes())
        .extracting(Pass::name)
        .contains("site", "repair-subqueries");
  }

  @Test
  void survivesAClassThatThrowsAnError() throws IOException {
    ServerSettings catalog = load(write("site.xml", site(RULES, BrokenRule.class.getName())));

    assertThat(using(BrokenRule.class, catalog).warnings())
        .singleElement()
        .asString()
        .contains("is not loaded", "broken");
  }

  @Test
  void survivesVariablesThatNeverEnd() throws IOException {
    URL file =
        write(
            "site.xml",
            """
            <configuration>
              <property><name>propolis.mode</name><value>${a}</value></property>
              <property><name>hive.cbo.rule.exclusion.regex</name><value>${a}</value></property>
              <property><name>a</name><value>x${b}</value></property>
              <property><name>b</name><value>y${a}</value></property>
            </configuration>
            """);

    assertThat(load(file).catalog().passes()).isNotEmpty();
  }

  @Test
  void theFirstLineNamesTheModeOfTheControlFile() throws IOException {
    URL file = write("hive-site.xml", site("propolis.mode", "shadow"));
    write("propolis.properties", "propolis.mode=repairs");
    int before = Files.readAllLines(EmbeddedHive.get().logFile()).size();

    Server.openControlFile(List.of(file), load(file));

    assertThat(Files.readAllLines(EmbeddedHive.get().logFile()).stream().skip(before))
        .filteredOn(line -> line.contains("io.propolis: "))
        .first()
        .asString()
        .contains("is active", "mode repairs,");
  }

  private static ServerSettings load(URL... files) {
    return Server.load(List.of(files), StartupOptions.of(new Properties(), List::of));
  }

  private static Settings using(Class<?> rule, ServerSettings catalog) {
    Configuration session = new Configuration(false);
    session.set("propolis.pass.site.after", "ppd");
    session.set(RULES, rule.getName());
    return new Settings(session, catalog);
  }

  private static String site(String key, String value) {
    return "<configuration><property><name>%s</name><value>%s</value></property></configuration>"
        .formatted(key, value);
  }

  private URL write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toUri().toURL();
  }
}
