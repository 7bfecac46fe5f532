package io.propolis.sandbox.qtest;

import io.propolis.sandbox.io.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Hides what changes from run to run, in the way that Hive's golden files expect. */
final class Masker {
  static final String MASK = "#### A masked pattern was here ####";

  private static final List<Replacement> IDENTIFIERS =
      List.of(
          new Replacement("(attempt_|vertex_|task_)[0-9_]+", "$1#ID#"),
          new Replacement(
              "\\{\"writeid\":[1-9][0-9]*,\"bucketid\":",
              "{\"writeid\":### Masked writeid ###,\"bucketid\":"),
          new Replacement(
              "rowcount = [0-9.E]+, cumulative cost = \\{.*\\}, id = [0-9]*",
              "rowcount = ###Masked###, cumulative cost = ###Masked###, id = ###Masked###"),
          new Replacement("(Error while running task \\( failure \\) : .*Node: )\\S+", "$1#NODE#"),
          new Replacement(
              "Vertex killed, vertexName=.*?\\[.*?\\] killed/failed due to:OTHER_VERTEX_FAILURE\\]",
              "[Masked Vertex killed due to OTHER_VERTEX_FAILURE]"));

  private static final Replacement HDFS_URL =
      new Replacement("hdfs://[^\\s'\",\\]\\)]+", "hdfs://### HDFS PATH ###");
  private static final Replacement TOTAL_SIZE =
      new Replacement("(totalSize\\s+)[1-9][0-9]*\\s*$", "$1#Masked#");

  private static final Pattern WHOLE_LINE =
      Pattern.compile(
          "^(Deleted|Repair: Added partition to metastore|latestOffsets|minimumLag)"
              + "|file:|/tmp/|invalidscheme:|last(UpdateTime|AccessTime|ModifiedTim|_modified_)"
              + "|[Oo]wner|CreateTime|LastAccessTime|Location|LOCATION '|transient_lastDdlTime"
              + "|LOCK_(QUERYID|TIME):|grantTime|job_|USING 'java -cp|Dag(Name|Id):|hive-staging"
              + "|total number of created files now is"
              + "|at (org|sun|java|junit|com\\.(sun\\.proxy|jolbox|zaxxer|google))"
              + "|(Input|Output):.*/data/files/|\\.\\.\\. [0-9]+ more");

  private static final Replacement GENERATED_NAME =
      new Replacement(
          "(pk|fk|uk|nn|dc)_-?[0-9]+_[0-9]+_[0-9]+"
              + "|org\\.apache\\.hadoop\\.hive\\.metastore\\.model\\.MConstraint@[0-9a-f]+",
          MASK);

  private final List<Replacement> own = new ArrayList<>();
  private final List<Replacement> partial = new ArrayList<>(List.of(HDFS_URL, TOTAL_SIZE));

  Masker(QFile file) {
    file.arguments("replace").forEach(argument -> own.add(parse(argument, file)));
    if (file.isMarked("MASK_STATS")) {
      partial.add(new Replacement("(Num rows: |Data size: )[1-9][0-9]*", "$1###Masked###"));
    }
    if (file.isMarked("MASK_DATA_SIZE")) {
      partial.add(new Replacement("(Data size: )[1-9][0-9]*", "$1###Masked###"));
    }
    if (file.isMarked("MASK_LINEAGE")) {
      partial.add(new Replacement("(POSTHOOK: Lineage: ).*", "$1###Masked###"));
    }
    if (file.isMarked("MASK_TIMESTAMP")) {
      partial.add(
          new Replacement(
              "\\s*[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2}(\\.[0-9]+)?( [A-Z]\\w+/\\w+)?",
              "  ###MaskedTimeStamp### "));
    }
  }

  /** Adds the entries of {@code hive.qtest.additional.partial.mask.pattern} and its texts. */
  void addPartialMasks(String patterns, String texts) {
    String[] each = patterns.split(",", -1);
    String[] replacements = texts.split(",", -1);
    for (int i = 0; i < Math.min(each.length, replacements.length) && !patterns.isEmpty(); i++) {
      partial.add(new Replacement(each[i], replacements[i]));
    }
  }

  List<String> mask(String output) {
    List<String> masked = new ArrayList<>();
    boolean afterMask = false;
    for (String line : output.lines().map(this::maskLine).toList()) {
      if (!afterMask || !line.equals(MASK)) {
        masked.add(line);
      }
      afterMask = line.equals(MASK);
    }
    return masked;
  }

  private String maskLine(String original) {
    String line = applyAll(own, original);
    String withoutIdentifiers = applyAll(IDENTIFIERS, line);
    if (!withoutIdentifiers.equals(line)) {
      return withoutIdentifiers;
    }
    String partly =
        partial.stream()
            .map(replacement -> replacement.apply(line))
            .filter(result -> !result.equals(line))
            .findFirst()
            .orElse(line);
    return WHOLE_LINE.matcher(partly).find() ? MASK : GENERATED_NAME.apply(partly);
  }

  private static String applyAll(List<Replacement> replacements, String original) {
    String line = original;
    for (Replacement replacement : replacements) {
      line = replacement.apply(line);
    }
    return line;
  }

  private static Replacement parse(String argument, QFile file) {
    String[] parts = argument.substring(1).split(Pattern.quote(argument.substring(0, 1)), -1);
    String problem = "%s: qt:replace:%s ".formatted(file.name(), argument);
    if (parts.length < 2 || parts[1].isEmpty() || (parts.length > 2 && !parts[2].isEmpty())) {
      throw new InputException(problem + "must look like /regex/text/");
    }
    try {
      return new Replacement(parts[0], parts[1]);
    } catch (PatternSyntaxException e) {
      throw new InputException(problem + "has a wrong expression: " + e.getDescription(), e);
    }
  }

  private record Replacement(Pattern pattern, String text) {
    Replacement(String regex, String text) {
      this(Pattern.compile(regex), text);
    }

    String apply(String line) {
      return pattern.matcher(line).replaceAll(text);
    }
  }
}
