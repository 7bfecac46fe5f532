package io.propolis.cli.bench;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.tpcds.Queries;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * Finds workloads: the shapes in the resource folder {@code shapes/GROUP}, TPC-DS and large
 * queries.
 */
final class Workloads {
  static final String TPCDS = "tpcds";
  static final String TPCH = "tpch";
  static final String SHAPES = "shapes";

  /** The TPC-DS queries whose number divides by five, for scales at which all take too long. */
  private static final String TPCDS_SAMPLE = "tpcds-sample";

  private final List<Workload> known = new ArrayList<>();

  @SuppressWarnings("try") // The jar only has to be open while its paths are read.
  Workloads() throws IOException {
    URI folder = URI.create(Objects.requireNonNull(getClass().getResource("/shapes")).toString());
    try (FileSystem unusedJar =
            folder.getScheme().equals("jar") ? FileSystems.newFileSystem(folder, Map.of()) : null;
        Stream<Path> files = Files.walk(Path.of(folder))) {
      files.filter(Workloads::isScript).sorted().map(Workloads::readShape).forEach(known::add);
    }
    Queries.all()
        .forEach((name, sql) -> known.add(new Workload(name, TPCDS, List.of(), sql, null)));
    Queries.ofTpch()
        .forEach((name, sql) -> known.add(new Workload(name, TPCH, List.of(), sql, null)));
    known.addAll(LargeQueries.all());
    known.addAll(StretchedQueries.all());
  }

  private static boolean isScript(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".sql");
  }

  private static Workload readShape(Path file) {
    Script script = Script.read(file);
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    return Workload.ofShape(
        FilenameUtils.getBaseName(file.toString()),
        FilenameUtils.getName(folder.toString()),
        script);
  }

  /** What the words stand for, each once: names, groups, {@code shapes}, or paths of shapes. */
  List<Workload> select(List<String> words) {
    Set<Workload> selected = new LinkedHashSet<>();
    words.stream()
        .map(String::strip)
        .filter(word -> !word.isEmpty())
        .forEach(word -> selected.addAll(select(word)));
    return List.copyOf(selected);
  }

  private List<Workload> select(String word) {
    if (isScript(Path.of(word))) {
      return List.of(readShape(Path.of(word)));
    }
    List<Workload> matches = known.stream().filter(each -> isNamed(each, word)).toList();
    if (matches.isEmpty()) {
      throw new InputException(
          "Nothing is called %s. The groups are %s, %s, %s; --list shows the names."
              .formatted(
                  word,
                  SHAPES,
                  TPCDS_SAMPLE,
                  known.stream().map(Workload::group).distinct().collect(joining(", "))));
    }
    return matches;
  }

  private static boolean isNamed(Workload workload, String word) {
    return workload.name().equalsIgnoreCase(word)
        || workload.group().equalsIgnoreCase(word)
        || (word.equalsIgnoreCase(TPCDS_SAMPLE)
            && workload.group().equals(TPCDS)
            && workload.name().matches("q\\d*[05]"))
        || (word.equalsIgnoreCase(SHAPES)
            && Tables.of(workload) == Tables.TPCDS
            && !List.of(TPCDS, LargeQueries.GROUP, StretchedQueries.GROUP)
                .contains(workload.group())
            && !workload.isTooLargeForStock());
  }
}
