package io.propolis.sandbox.qtest;

import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.script.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a {@code .q} file into statements as Hive's driver does, which is not how people would: only
 * a comment in column zero is removed, and any other is part of the statement that follows it.
 */
final class QSplitter {
  private final String source;
  private final List<Statement> statements = new ArrayList<>();
  private final List<String> comments = new ArrayList<>();
  private final StringBuilder sql = new StringBuilder();
  private char quote;
  private int firstLine;

  private QSplitter(String source) {
    this.source = source;
  }

  /** The comments after the last statement come back as a statement with no text. */
  static List<Statement> split(String source, String text) {
    QSplitter splitter = new QSplitter(source);
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      splitter.addLine(lines.get(i), i + 1);
    }
    splitter.closeStatement();
    splitter.statements.add(new Statement("", source, lines.size(), splitter.comments));
    return splitter.statements;
  }

  private void addLine(String line, int number) {
    if (line.strip().startsWith("--")) {
      comments.add(line.strip().substring(2).strip());
    }
    if (!line.startsWith("--")) {
      addCode(line, number);
    }
    sql.append('\n');
  }

  private void addCode(String line, int number) {
    boolean escaped = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == ';' && quote == 0 && !escaped) {
        closeStatement();
        continue;
      }
      if (c == ';' && quote == 0) {
        sql.setLength(sql.length() - 1);
      } else if (!escaped && c == quote) {
        quote = 0;
      } else if (!escaped && quote == 0 && "'\"`".indexOf(c) >= 0) {
        quote = c;
      }
      escaped = !escaped && c == '\\';
      sql.append(c);
      if (firstLine == 0
          && !Character.isWhitespace(c)
          && !Sql.words(sql.toString()).matches("[\\s-]*")) {
        firstLine = number;
      }
    }
  }

  private void closeStatement() {
    if (firstLine > 0) {
      statements.add(
          new Statement(sql.toString().strip(), source, firstLine, List.copyOf(comments)));
      comments.clear();
    }
    sql.setLength(0);
    firstLine = 0;
  }
}
