package io.propolis.cluster;

import io.propolis.cli.exit.ExitCode;
import io.propolis.launcher.Checkout;
import io.propolis.launcher.Finished;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs {@link KerberosCases} inside the network of a secure cluster, which no other can reach. */
@EnabledIfSystemProperty(
    named = "cluster",
    matches = "true",
    disabledReason = "It needs Linux and 4 GB of memory; add -Dcluster")
class KerberosIT {
  private static final Path SANDBOX = Checkout.ROOT.resolve(".sandbox");

  @Test
  void casesPassUnderKerberosAndDoAs() throws Exception {
    ProcessBuilder junit =
        new ProcessBuilder(
            Checkout.ROOT.resolve("sandbox/runtimes/cluster/run").toString(),
            SANDBOX.resolve("secure-clusters").toString(),
            System.getProperty("java.class.path"),
            System.getProperty("java.home") + "/bin/java",
            "-Xmx2g",
            "-XX:ReservedCodeCacheSize=256m",
            "-XX:+UseSerialGC",
            "-Dpropolis.sandbox.dir=" + SANDBOX,
            // So that no sample depends on how busy the machine is.
            "-Dpropolis.sample.seconds=60",
            "org.junit.platform.console.ConsoleLauncher",
            "execute",
            "--fail-if-no-tests",
            "--disable-ansi-colors",
            "--select-class=" + KerberosCases.class.getName());
    junit.environment().put("PROPOLIS_KERBEROS", "1");

    Finished.run(junit).assertExitCode(ExitCode.OK);
  }
}
