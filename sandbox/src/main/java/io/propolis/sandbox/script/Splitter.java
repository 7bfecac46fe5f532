package io.propolis.sandbox.script;

import io.propolis.sandbox.io.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a script into statements as Beeline does. Line breaks are kept, so Hive's positions stay
 * meaningful. A command of Beeline's, from its {@code !} to the end of the line, is a statement
 * too.
 */
final class Splitter {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<comment>--[^\n]*)|(?<block>/\\*(?!\\+).*?\\*/)|(?<space>[\\s\\h\uFEFF])|"
              + Sql.QUOTED
              + "|/\\*.*?\\*/|(?<unclosed>['\"`]|/\\*)|\\\\;|\\w+|.",
          Pattern.DOTALL);

  /** A line that is not SQL. In a path or a value, a lone quote or a wildcard opens nothing. */
  private static final Pattern COMMAND =
      Pattern.compile("(?i)(?:set|dfs|add)\\h(?:'[^'\n]*+'|\"[^\"\n]*+\"|\\\\;|(?!\\h--)[^;\n])*+");

  private static final Pattern DELIMITER = Pattern.compile("(?i)!delimiter\\h+(\\S+)");

  private final String source;
  private final String script;
  private final Matcher command;
  private final Matcher token;
  private final List<Statement> statements = new ArrayList<>();
  private final List<String> comments = new ArrayList<>();
  private final StringBuilder sql = new StringBuilder();
  private String delimiter = ";";
  private int line = 1;
  private int lastTextLine;
  private int firstLine;
  private int lastClosedLine;

  Splitter(String source, String text) {
    this.source = source;
    this.script = text;
    this.command = COMMAND.matcher(text);
    this.token = TOKEN.matcher(text);
  }

  List<Statement> split() {
    while (token.find()) {
      if (takeLine()) {
        continue;
      }
      String text = token.group();
      int lineBreaks = (int) text.chars().filter(c -> c == '\n').count();
      if (token.group("unclosed") != null) {
        throw new InputException("%s:%d: %s is never closed".formatted(source, line, text));
      } else if (token.group("comment") != null) {
        addComment(text.substring(2).strip());
      } else if (token.group("space") != null || token.group("block") != null) {
        addSpace(lineBreaks);
      } else if (script.startsWith(delimiter, token.start())) {
        closeStatement();
        skipTo(token.start() + delimiter.length());
      } else {
        addText(text.equals("\\;") ? ";" : text);
        lastTextLine = line + lineBreaks;
      }
      line += lineBreaks;
    }
    closeStatement();
    return List.copyOf(statements);
  }

  /** Takes what is not SQL, if it starts at this token. */
  private boolean takeLine() {
    int start = token.start();
    char first = script.charAt(start);
    if (first == '#' && (sql.isEmpty() || line > lastTextLine)) {
      skipTo(next("\n", start));
    } else if (first == '!' && sql.isEmpty()) {
      skipTo(next("\n", start));
      addBeelineCommand(script.substring(start, token.regionStart()).strip());
    } else if (sql.isEmpty()
        && command
            .region(start, delimiter.equals(";") ? script.length() : next(delimiter, start))
            .lookingAt()) {
      addText(command.group().replace("\\;", ";"));
      lastTextLine = line;
      skipTo(command.end());
    } else {
      return false;
    }
    return true;
  }

  private void addBeelineCommand(String text) {
    Matcher change = DELIMITER.matcher(text);
    if (change.matches()) {
      delimiter = change.group(1);
    } else {
      addText(text.replaceFirst("\\h*;+$", ""));
      closeStatement();
    }
  }

  private int next(String text, int from) {
    int index = script.indexOf(text, from);
    return index < 0 ? script.length() : index;
  }

  private void skipTo(int index) {
    token.region(index, script.length());
  }

  /** A comment after a semicolon, on the same line, is not about the next statement. */
  private void addComment(String comment) {
    if (sql.isEmpty() && line > lastClosedLine) {
      comments.add(comment);
    }
  }

  private void addSpace(int lineBreaks) {
    if (!sql.isEmpty()) {
      sql.append(lineBreaks == 0 ? " " : "\n".repeat(lineBreaks));
    }
  }

  private void addText(String text) {
    if (sql.isEmpty()) {
      firstLine = line;
    }
    sql.append(text);
  }

  private void closeStatement() {
    if (!sql.isEmpty()) {
      statements.add(
          new Statement(sql.toString().strip(), source, firstLine, List.copyOf(comments)));
      sql.setLength(0);
      comments.clear();
    }
    lastClosedLine = line;
  }
}
