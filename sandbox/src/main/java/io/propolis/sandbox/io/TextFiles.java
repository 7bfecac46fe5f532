package io.propolis.sandbox.io;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads the text files that users write. */
public final class TextFiles {
  private TextFiles() {}

  /** The file's UTF-8 text, without a byte order mark and with every line ended by a line feed. */
  public static String read(Path file) {
    try {
      return Files.readString(file).replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    } catch (NoSuchFileException e) {
      throw new InputException(file + ": no such file", e);
    } catch (CharacterCodingException e) {
      throw new InputException(file + ": not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }
}
