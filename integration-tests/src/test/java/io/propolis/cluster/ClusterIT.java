package io.propolis.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.exit.ExitCode;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** HDFS, YARN and Tez containers, each in a JVM of its own, which does not have the plugin. */
@EnabledIfSystemProperty(
    named = "cluster",
    matches = "true",
    disabledReason = "It needs Linux and 3 GB of memory; add -Dcluster")
class ClusterIT {
  private static final Path CLASSES = Path.of("target/test-classes").toAbsolutePath();

  @Test
  void demoGivesStockHivesRows() throws Exception {
    assertThat(
            Finished.run(Checkout.propolis("demo", "--cluster")).assertExitCode(ExitCode.OK).out())
        .contains(
            "PushSemiJoinBelowAggregate", "SplitDisjunctiveJoin", "WindowInBuckets", "NULL\t182");
  }

  @Test
  void writesSamplesRunsOurOperatorsAndFallsBack(@TempDir Path directory) throws Exception {
    Path marker = directory.resolve("killed");
    ProcessBuilder launcher =
        Checkout.propolis(
            "run",
            "--cluster",
            "--hiveconf",
            "marker=" + marker,
            CLASSES + "/io/propolis/cluster/workload.sql");
    // For the rule that fails.
    launcher.environment().put("HIVE_CLASSPATH", CLASSES.toString());

    assertThat(Finished.run(launcher).assertExitCode(ExitCode.OK).out())
        .containsSubsequence(
            "fired: SplitDisjunctiveJoin",
            "fired: PushSemiJoinBelowAggregate",
            "matched\t800\t1839600\t400",
            "totalled\t50\t1187250",
            "/warehouse/totalled/000002_0",
            "estimated: default.uncounted: 100,000 rows; sampled",
            "fired: AggregateInBuckets",
            "fired: DecodeOrcInBatches",
            "grouped\t100000\t100000\t1357280774",
            "killed\t100000\t0",
            "stock\t100000\t100000\t1357280774",
            "fired: SplitSkewedPartitions",
            "/warehouse/spread/000003_",
            "fired: JoinByFlatTable",
            "broadcast\t100000\t56315\t2817193087",
            "fired: SplitWindowIntoRanges",
            "running\t41672741482293",
            "fired: DecodeParquetInBatches",
            "flat\t5000\ttrue",
            "fired: ReadNestedParquet",
            "fired: ExplodeInBatches",
            "fired: LightenAcidWrite",
            "parsed\t10000\t5000\t1717500",
            "spread\t100000\t56315\t2817193087",
            "stock\t100000\t56315\t2817193087",
            "stock\t41672741482293",
            "second run\t80",
            "held back: FailWhileRunning");
    assertThat(marker).as("the link that a container made before it exited").isSymbolicLink();
    assertThat(directory.resolve("killed.join")).isSymbolicLink();
  }
}
