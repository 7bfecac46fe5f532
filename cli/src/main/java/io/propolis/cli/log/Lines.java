package io.propolis.cli.log;

import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;

/** Cuts a log into lines. Hive logs whole queries and plans, so only a line's start is kept. */
final class Lines {
  static final int MAX_LENGTH = 8192;

  private Lines() {}

  /** Leaves out empty lines. */
  static void forEach(Reader text, Consumer<String> action) throws IOException {
    char[] buffer = new char[1 << 16];
    StringBuilder line = new StringBuilder();
    for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
      int start = 0;
      for (int i = 0; i < count; i++) {
        if (buffer[i] == '\n' || buffer[i] == '\r') {
          int length = Math.min(i - start, MAX_LENGTH - line.length());
          if (!line.isEmpty()) {
            action.accept(line.append(buffer, start, length).toString());
            line.setLength(0);
          } else if (length > 0) {
            action.accept(new String(buffer, start, length));
          }
          start = i + 1;
        }
      }
      line.append(buffer, start, Math.min(count - start, MAX_LENGTH - line.length()));
    }
    if (!line.isEmpty()) {
      action.accept(line.toString());
    }
  }
}
