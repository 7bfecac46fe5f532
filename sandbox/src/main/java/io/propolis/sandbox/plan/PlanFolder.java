package io.propolis.sandbox.plan;

import io.propolis.sandbox.io.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A folder of {@code .plan} files. The one named {@code tables} declares what they all read. */
public record PlanFolder(Path root) {
  private static final String SHARED = "tables";

  public PlanFolder {
    root = root.toAbsolutePath().normalize();
    if (!Files.isDirectory(root)) {
      throw new InputException(root + " is no folder");
    }
  }

  /** The files of these names, or without names all. Selecting none is an error, never a pass. */
  public List<Path> tests(List<String> names) {
    List<Path> all = files().stream().filter(file -> !isNamed(file, SHARED)).toList();
    if (all.isEmpty()) {
      throw new InputException("There is no .plan file with cases in " + root);
    }
    return names.isEmpty() ? all : names.stream().map(name -> find(all, name)).toList();
  }

  Optional<Path> sharedTables() {
    return files().stream().filter(file -> isNamed(file, SHARED)).findFirst();
  }

  private Path find(List<Path> files, String name) {
    return files.stream()
        .filter(file -> isNamed(file, name))
        .findFirst()
        .orElseThrow(() -> new InputException("There is no plan test " + name + " in " + root));
  }

  private List<Path> files() {
    return Arrays.stream(Objects.requireNonNullElse(root.toFile().list(), new String[0]))
        .filter(name -> name.matches("(?i)[^.].*\\.plan"))
        .sorted()
        .map(root::resolve)
        .toList();
  }

  private static boolean isNamed(Path file, String name) {
    String own = String.valueOf(file.getFileName());
    return own.equalsIgnoreCase(name) || own.equalsIgnoreCase(name + ".plan");
  }
}
