package io.propolis.sandbox.script;

import io.propolis.sandbox.io.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script into statements. Line breaks are kept, so Hive's positions stay meaningful. */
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

  private final String source;
  private final Matcher command;
  private final Matcher token;
  private final List<Statement> statements = new ArrayList<>();
  private final List<String> comments = new ArrayList<>();
  private final StringBuilder sql = new StringBuilder();
  private int line = 1;
  private int firstLine;
  private int lastClosedLine;

  Splitter(String source, String text) {
    this.source = source;
    this.command = COMMAND.matcher(text);
    this.token = TOKEN.matcher(text);
  }

  List<Statement> split() {
    while (token.find()) {
      if (sql.isEmpty() && command.region(token.start(), token.regionEnd()).lookingAt()) {
        addText(command.group().replace("\\;", ";"));
        token.region(command.end(), token.regionEnd());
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
      } else if (text.equals(";")) {
        closeStatement();
      } else {
        addText(text.equals("\\;") ? ";" : text);
      }
      line += lineBreaks;
    }
    closeStatement();
    return List.copyOf(statements);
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
