package io.propolis.weave;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import net.bytebuddy.jar.asm.ClassReader;

/** Checks a Hive against what some code expects of it, from class files alone. */
public final class Linkage {
  private static final Pattern HOST = Pattern.compile("org/apache/(calcite|hive|hadoop/hive)/.*");
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(\\[|java/|javax/|org/apache/|org/slf4j/|org/json/|net/bytebuddy/|io/propolis/shaded/).*");
  private static final String ACTION =
      "org/apache/hadoop/hive/ql/parse/CalcitePlanner$CalcitePlannerAction";

  /** What one class refers to: the members that Hive lacks, and the classes to look at next. */
  private static final class Links {
    final Set<String> missing = new TreeSet<>();
    final Set<String> classes = new HashSet<>();
  }

  private final ClassFiles files;
  private final Set<String> separate = new HashSet<>();
  private final Map<String, Links> links = new HashMap<>();

  /**
   * Prepares the checks of one Hive.
   *
   * @param hive has Hive's classes; those of Propolis are found in any case
   * @param separate classes that count only when they are asked about themselves
   */
  public Linkage(ClassLoader hive, Collection<? extends Class<?>> separate) {
    files = new ClassFiles(hive, Linkage.class.getClassLoader());
    separate.forEach(type -> this.separate.add(nameOf(type)));
  }

  /**
   * Lists the members of Hive and Calcite that a class needs, through any others, and Hive lacks.
   */
  public List<String> missing(Class<?> root) {
    Set<String> missing = new TreeSet<>();
    Set<String> seen = new HashSet<>(separate);
    seen.add(nameOf(root));
    Deque<String> open = new ArrayDeque<>(Collections.singleton(nameOf(root)));
    while (!open.isEmpty()) {
      Links found = links.computeIfAbsent(open.pop(), this::linksOf);
      missing.addAll(found.missing);
      found.classes.stream().filter(seen::add).forEach(open::add);
    }
    return new ArrayList<>(missing);
  }

  /** Says why a class cannot run on this Hive, if it cannot. */
  public Optional<String> obstacle(Class<?> root) {
    List<String> missing = missing(root);
    return missing.stream()
        .findFirst()
        .map(
            first ->
                "this Hive lacks "
                    + first
                    + (missing.size() == 1 ? "" : " and " + (missing.size() - 1) + " more"));
  }

  private Links linksOf(String name) {
    Links found = new Links();
    ClassFiles.References note =
        (method, owner, member) -> {
          boolean isFromHive = HOST.matcher(owner).matches();
          if (!isFromHive && LIBRARY.matcher(owner).matches()) {
            return;
          }
          if (!isFromHive) {
            found.classes.add(owner);
          }
          // A member that our class inherits from Hive's is referred to under our class's name.
          if (files.descendsFrom(owner, HOST) && !files.has(owner, member)) {
            found.missing.add(owner.replace('/', '.') + (files.has(owner, "") ? "#" + member : ""));
          }
        };
    files.read(name).ifPresent(file -> ClassFiles.scan(file, note));
    return found;
  }

  private static String nameOf(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  /** Says why this Hive's phases are not the known ones, if they are not. */
  Optional<String> surpriseInPlanner() {
    Optional<ClassReader> action = files.read(ACTION);
    if (!action.isPresent()) {
      return Optional.of("Hive's planner is not on the class path");
    }
    return PhaseLayout.surprise(preJoinSteps(action.get()))
        .map(what -> "this Hive's planner is not that of Hive 4.0 to 4.2 (" + what + ")");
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
}
