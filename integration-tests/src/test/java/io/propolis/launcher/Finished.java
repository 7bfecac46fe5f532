package io.propolis.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A process that ran to its end. */
public record Finished(int exitCode, String out, String err) {
  private static final int MINUTES_ALLOWED = 30;

  public static Finished run(ProcessBuilder builder) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(Path.of("target"), "process").toAbsolutePath();
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(MINUTES_ALLOWED, TimeUnit.MINUTES))
          .as("%s ends", builder.command())
          .isTrue();
      return new Finished(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroy();
    }
  }

  /** Fails with all that the process printed, unless it ended with this code. */
  public Finished assertExitCode(int expected) {
    assertThat(exitCode).as("%s%s", out, err).isEqualTo(expected);
    return this;
  }
}
