package io.propolis.hive;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;

/** Checks a Hive against what this jar expects of it, from class files alone. */
public final class Linkage {
  private static final Pattern HOST = Pattern.compile("org/apache/(calcite|hive|hadoop/hive)/.*");
  private static final String ACTION =
      "org/apache/hadoop/hive/ql/parse/CalcitePlanner$CalcitePlannerAction";

  /** Private members that the jar reaches by reflection. */
  private static final String[][] REFLECTED = {
    {
      "org/apache/hadoop/hive/ql/metadata/HiveMaterializedViewsRegistry",
      "getRewritingMaterializedViews()Ljava/util/List;"
    },
    {"org/apache/hadoop/hive/ql/udf/generic/GenericUDFSurrogateKey", "writeId:J"}
  };

  private Linkage() {}

  /** Lists the classes and members of Hive and Calcite that this jar uses and that a Hive lacks. */
  public static List<String> missing(ClassLoader hive) {
    ClassFiles hives = new ClassFiles(hive);
    ClassFiles ours = new ClassFiles(Linkage.class.getClassLoader());
    List<ClassReader> files = new ArrayList<>();
    ownClasses().forEach(name -> ours.read(name).ifPresent(files::add));
    files.forEach(hives::include);
    Set<String> missing = new TreeSet<>();
    ClassFiles.References check =
        (method, owner, member) -> {
          // A member that our class inherits from Hive's is referred to under our class's name.
          boolean checked = HOST.matcher(owner).matches() || hives.includes(owner);
          if (checked && !hives.has(owner, member)) {
            missing.add(owner.replace('/', '.') + (hives.has(owner, "") ? "#" + member : ""));
          }
        };
    files.forEach(file -> ClassFiles.scan(file, check));
    Arrays.stream(REFLECTED).forEach(member -> check.found("", member[0], member[1]));
    return new ArrayList<>(missing);
  }

  /** Says why Propolis cannot run on a Hive, if it cannot. */
  static Optional<String> obstacle(ClassLoader hive) {
    Optional<ClassReader> action = new ClassFiles(hive).read(ACTION);
    if (!action.isPresent()) {
      return Optional.of("Hive's planner is not on the class path");
    }
    Optional<String> surprise = PhaseLayout.surprise(preJoinSteps(action.get()));
    if (surprise.isPresent()) {
      return Optional.of(
          "this Hive's planner is not that of Hive 4.0 to 4.2 (" + surprise.get() + ")");
    }
    List<String> missing = missing(hive);
    return missing.stream()
        .findFirst()
        .map(
            first ->
                "this Hive lacks "
                    + missing.size()
                    + " of the members that Propolis uses, such as "
                    + first);
  }

  private static List<List<String>> preJoinSteps(ClassReader action) {
    List<List<String>> steps = new ArrayList<>();
    List<String> classes = new ArrayList<>();
    ClassFiles.scan(
        action,
        (method, owner, member) -> {
          if (method.equals("applyPreJoinOrderingTransforms")) {
            classes.add(owner);
            if (member.startsWith("generatePartialProgram(")) {
              steps.add(new ArrayList<>(classes));
              classes.clear();
            }
          }
        });
    return steps;
  }

  private static List<String> ownClasses() {
    try {
      Path source =
          Paths.get(Linkage.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(source)) {
        return classesUnder(source);
      }
      try (FileSystem jar = FileSystems.newFileSystem(source, Linkage.class.getClassLoader())) {
        return classesUnder(jar.getPath("/"));
      }
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot read Propolis's own jar", e);
    }
  }

  private static List<String> classesUnder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .map(file -> root.relativize(file).toString().replace('\\', '/'))
          .filter(name -> name.matches("io/propolis/(?!shaded/).*\\.class"))
          .map(name -> name.substring(0, name.length() - ".class".length()))
          .collect(Collectors.toList());
    }
  }
}
