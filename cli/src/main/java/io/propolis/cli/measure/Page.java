package io.propolis.cli.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.sandbox.io.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** The frame of an HTML page that runs no script and loads nothing. */
public final class Page {
  private static final String STYLE = "/io/propolis/cli/measure/page.css";

  private Page() {}

  /** Takes the title and the body as HTML. */
  public static String of(String title, String body) throws IOException {
    return """
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <title>%1$s</title>
    <style>
    %2$s</style>
    </head>
    <body>
    <h1>%1$s</h1>
    %3$s</body>
    </html>
    """
        .formatted(title, IOUtils.resourceToString(STYLE, UTF_8), body);
  }

  /** Checks the value of {@code --html} before the work, which may take hours. */
  public static void checkTarget(Path page, List<String> inputs) throws IOException {
    Path folder = Objects.requireNonNullElse(page.toAbsolutePath().getParent(), page);
    if (Files.isDirectory(page) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new InputException("--html: cannot write a file at " + page);
    }
    for (String file : inputs) {
      Path input = Path.of(file);
      if (Files.exists(page) && Files.exists(input) && Files.isSameFile(page, input)) {
        throw new InputException("--html: the page would overwrite " + file);
      }
    }
  }
}
