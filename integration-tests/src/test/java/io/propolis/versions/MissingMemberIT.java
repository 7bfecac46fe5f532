package io.propolis.versions;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.Main;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a Hive that lacks a member, only what depends on that member is left out. */
class MissingMemberIT {
  private static final String QL = "org.apache.hadoop.hive.ql.";

  @TempDir Path folder;

  /** Writes a class of Hive's in which one member has another name, and works as before. */
  private void hide(String className, String member) throws IOException {
    ClassWriter renamed = new ClassWriter(0);
    Remapper names =
        new Remapper() {
          @Override
          public String mapMethodName(String owner, String name, String descriptor) {
            return name.equals(member) ? name + "Hidden" : name;
          }

          @Override
          public String mapFieldName(String owner, String name, String descriptor) {
            return mapMethodName(owner, name, descriptor);
          }
        };
    new ClassReader(className).accept(new ClassRemapper(renamed, names), 0);
    Path file = folder.resolve(className.replace('.', '/') + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, renamed.toByteArray());
  }

  @Test
  void theRestStaysOn() throws IOException, InterruptedException {
    hide(QL + "optimizer.calcite.rules.HiveRelFieldTrimmer", "rewriteGBConstantKeys");
    hide(QL + "plan.VectorPTFDesc", "supportedFunctionsMap");
    Path script =
        Files.writeString(
            folder.resolve("script.sql"),
            """
            CREATE TABLE t (k INT, v INT);
            SET propolis.force=true;
            EXPLAIN CBO SELECT * FROM (SELECT k, sum(v) FROM t GROUP BY k) g WHERE k IN (SELECT v FROM t);
            EXPLAIN CBO SELECT k, count(*) FROM t WHERE k = 1 GROUP BY ROLLUP (k);
            """);
    ProcessBuilder java =
        new ProcessBuilder(
            ProcessHandle.current().info().command().orElseThrow(),
            "@" + Checkout.ROOT.resolve("sandbox/jvm.options"),
            "-XX:TieredStopAtLevel=1",
            "-Dpropolis.home=" + Checkout.ROOT,
            "-Dpropolis.sandbox.dir=" + folder,
            Main.class.getName(),
            "run",
            script.toString());
    java.environment()
        .put("CLASSPATH", folder + File.pathSeparator + System.getProperty("java.class.path"));

    assertThat(Finished.run(java).assertExitCode(0).out())
        .contains(
            "ConstantGroupingKeys is left out: this Hive lacks",
            "RepairWindowTies is left out: this Hive lacks",
            "fired: PushSemiJoinBelowAggregate",
            "repaired: RepairSubtotalKey")
        .doesNotContain("JoinBack is left out");
  }
}
