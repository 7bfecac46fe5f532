package io.propolis.sandbox.plan;

import io.propolis.sandbox.check.Expectations;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.TextFiles;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.script.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The lines of a {@code .plan} file, cut into steps. */
public final class PlanFile {
  static final String GOLDEN_START = "----";

  private static final Pattern DIRECTIVE =
      Pattern.compile("(?i)(fires|declines|skips|except)\\b.*");
  private static final Pattern SET = Pattern.compile("(?i)(re)?set\\b.*");

  /** What overwriting would erase, if it were taken for golden text. */
  private static final Pattern NO_GOLDEN =
      Pattern.compile(
          "(?i)\\s*(--(?!--)|(fires|declines|skips|except|estimate|set|create|alter|drop|statistics)\\b)");

  private final String name;
  private final List<String> lines;
  private final List<Step> steps = new ArrayList<>();
  private int next;

  PlanFile(String name, String text) {
    this.name = name;
    this.lines = text.lines().map(String::stripTrailing).toList();
    while (skipComments()) {
      readStep();
    }
  }

  public static PlanFile read(Path file) {
    return new PlanFile(String.valueOf(file.getFileName()), TextFiles.read(file));
  }

  public List<Step> steps() {
    return steps;
  }

  List<String> lines() {
    return lines;
  }

  /** Returns whether a line is left. */
  private boolean skipComments() {
    while (next < lines.size() && (line().isEmpty() || line().startsWith("--"))) {
      if (atGolden()) {
        throw mistake(next, GOLDEN_START + " must directly follow the statement of a case");
      }
      next++;
    }
    return next < lines.size();
  }

  private void readStep() {
    int first = next;
    Expectations expected = new Expectations();
    boolean estimates = false;
    for (; skipComments(); next++) {
      if (line().matches("(?i)estimate[:;]?")) {
        estimates = true;
      } else if (!DIRECTIVE.matcher(line()).matches()) {
        break;
      } else if (!expected.add(line())) {
        throw mistake(next, "write fires, declines or skips and a rule, or except and a version");
      }
    }
    if (next == lines.size()) {
      throw mistake(first, "no statement follows");
    }
    List<Statement> statements = readStatements();
    int end = next;
    boolean isCase = estimates || expected.concernRules();
    if (isCase && statements.size() != 1) {
      throw mistake(first, "a case takes one statement, not " + statements.size());
    }
    if (isCase && next < lines.size() && atGolden()) {
      while (next < lines.size() && !line().isEmpty()) {
        if (NO_GOLDEN.matcher(lines.get(next)).lookingAt()) {
          throw mistake(next, "a blank line must end the text below " + GOLDEN_START);
        }
        next++;
      }
    }
    for (Statement statement : statements) {
      steps.add(new Step(statement, expected, estimates, end, lines.subList(end, next)));
    }
  }

  /** Reads up to a semicolon that ends a line, or to the golden text. A SET takes one line. */
  private List<Statement> readStatements() {
    boolean isSet = SET.matcher(line()).matches();
    StringBuilder text = new StringBuilder("\n".repeat(next));
    do {
      text.append(lines.get(next++)).append('\n');
    } while (!isSet
        && next < lines.size()
        && !atGolden()
        && !Sql.words(text.toString()).strip().endsWith(";"));
    return Script.parse(name, text.toString()).statements();
  }

  private boolean atGolden() {
    return line().equals(GOLDEN_START);
  }

  private String line() {
    return lines.get(next).strip();
  }

  private InputException mistake(int index, String what) {
    return new InputException("%s:%d: %s".formatted(name, index + 1, what));
  }
}
