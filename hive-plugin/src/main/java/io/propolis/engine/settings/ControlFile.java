package io.propolis.engine.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.engine.settings.Settings.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The settings that an administrator changes while the server runs: a local file of {@code
 * key=value} lines. Statements look at it, at most once a second, so no thread has to.
 *
 * <p>A file that is not there sets nothing. One that cannot be read keeps its last settings, since
 * they may be all that holds back a bad rewrite.
 */
public final class ControlFile {
  /** The setting that names the file. Only the server's own value counts. */
  private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final long MAX_BYTES = 1 << 20;

  /** Also takes a line that was copied from a script. */
  private static final Pattern LINE = Pattern.compile("(?i)(?:set\\s+)?([^=\\s]+)\\s*=(.*?);?");

  private final Path path;
  private final LongSupplier clock;
  private final BiConsumer<Map<String, String>, List<String>> listener;
  private final Lock reading = new ReentrantLock();
  private volatile Map<String, String> entries = Collections.emptyMap();
  private long lastRead;

  /** Null while the file cannot be read. */
  private @Nullable String text = "";

  /**
   * Reads the file for the first time.
   *
   * @param listener hears of each change: the settings now in force, and the file's problems
   */
  public ControlFile(
      Path path, LongSupplier clock, BiConsumer<Map<String, String>, List<String>> listener) {
    this.path = path;
    this.clock = clock;
    this.listener = listener;
    read();
  }

  /** Returns the settings in force. A slow disk holds up only the statement that reads it. */
  public Map<String, String> entries() {
    if (reading.tryLock()) {
      try {
        if (clock.getAsLong() - lastRead >= PERIOD_NANOS) {
          read();
        }
      } finally {
        reading.unlock();
      }
    }
    return entries;
  }

  private void read() {
    lastRead = clock.getAsLong();
    List<String> problems = new ArrayList<>();
    try {
      String now = content();
      if (now.equals(text)) {
        return;
      }
      text = now;
      entries = parse(now, problems);
    } catch (IOException | SecurityException e) {
      if (text == null) {
        return;
      }
      text = null;
      problems.add("it cannot be read, so its last settings stay: " + e);
    }
    listener.accept(entries, problems);
  }

  private String content() throws IOException {
    try {
      if (Files.size(path) > MAX_BYTES || !Files.isRegularFile(path)) {
        throw new IOException("not a plain file of at most 1 MB");
      }
      return StringUtils.removeStart(new String(Files.readAllBytes(path), UTF_8), "\uFEFF");
    } catch (NoSuchFileException e) {
      return "";
    }
  }

  private Map<String, String> parse(String text, List<String> problems) {
    Map<String, String> parsed = new TreeMap<>();
    String[] lines = text.split("\\R", -1);
    for (int i = 0; i < lines.length; i++) {
      String line = StringUtils.substringBefore(lines[i], "#").trim();
      Matcher setting = LINE.matcher(line);
      if (setting.matches() && Settings.isOurs(setting.group(1))) {
        if (parsed.put(setting.group(1), setting.group(2).trim()) != null) {
          problems.add("line " + (i + 1) + " replaces an earlier value of " + setting.group(1));
        }
      } else if (!line.isEmpty()) {
        problems.add("line " + (i + 1) + " is not of the form propolis.KEY=VALUE");
      }
    }
    keepLastGoodMode(parsed, problems);
    return Collections.unmodifiableMap(parsed);
  }

  /** A slip of the finger must not switch back on what an administrator has switched off. */
  private void keepLastGoodMode(Map<String, String> parsed, List<String> problems) {
    String typed = parsed.get(Setting.MODE.key);
    if (typed != null && !Mode.of(typed).isPresent()) {
      problems.add(Choices.quote(typed) + " is not a mode, so the last good one stays");
      parsed.compute(Setting.MODE.key, (key, bad) -> entries.get(key));
    }
  }
}
