package io.propolis.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the NameNode has allowed since this was made, by its own record. */
final class AuditLog {
  /** The login is {@code PROXY} for Hive on a user's behalf, and {@code TOKEN} for YARN's work. */
  record Access(String user, String login, String command, String path) {}

  private static final Path FILE = Path.of(System.getenv("PROPOLIS_CLUSTER"), "logs/NameNode.log");
  private static final Pattern LINE =
      Pattern.compile("allowed=true\tugi=(\\S+) \\(auth:(\\w+)\\).*\tcmd=(\\w+).*\tsrc=([^\t]+)");

  private final int earlier = all().size();

  AuditLog() throws IOException {}

  List<Access> of(String command, String partOfPath) throws IOException {
    return all().stream()
        .skip(earlier)
        .filter(it -> it.command().equals(command) && it.path().contains(partOfPath))
        .toList();
  }

  private static List<Access> all() throws IOException {
    return Files.readAllLines(FILE).stream()
        .map(LINE::matcher)
        .filter(Matcher::find)
        .map(it -> new Access(it.group(1), it.group(2), it.group(3), it.group(4)))
        .toList();
  }
}
