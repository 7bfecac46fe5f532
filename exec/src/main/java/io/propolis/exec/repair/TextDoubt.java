package io.propolis.exec.repair;

import io.propolis.exec.function.PlainTimes;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Doubts text by its bytes. */
public final class TextDoubt extends Doubt {
  /** A line feed, a carriage return, or the last byte of U+0085, U+2028 or U+2029. */
  public static final Doubt LINE_BREAK = new TextDoubt(Form.LINE_BREAK);

  /** A character that LIKE's backslash escapes, the backslash itself, or a line break. */
  public static final Doubt ESCAPABLE = new TextDoubt(Form.ESCAPABLE);

  public static final Doubt NOT_ASCII = new TextDoubt(Form.NOT_ASCII);

  /** Starts or ends with a space or a control character. */
  public static final Doubt PADDED = new TextDoubt(Form.PADDED);

  /** Is neither empty nor digits with a point and a leading minus. */
  public static final Doubt ODD_NUMBER = new TextDoubt(Form.ODD_NUMBER);

  /** Is neither a date nor a timestamp in its plainest form. */
  public static final Doubt ODD_DATE = new TextDoubt(Form.ODD_DATE);

  /** Is no timestamp in its plainest form. */
  public static final Doubt ODD_TIME = new TextDoubt(Form.ODD_TIME);

  private static final int DATE_LENGTH = "yyyy-MM-dd".length();

  private enum Form {
    LINE_BREAK,
    ESCAPABLE,
    NOT_ASCII,
    PADDED,
    ODD_NUMBER,
    ODD_DATE,
    ODD_TIME
  }

  private final Form form;

  private TextDoubt(Form form) {
    this.form = form;
  }

  @Override
  boolean holds(ColumnVector values, int position) {
    BytesColumnVector texts = (BytesColumnVector) values;
    byte[] text = texts.vector[position];
    int start = texts.start[position];
    int length = texts.length[position];
    switch (form) {
      case PADDED:
        return length > 0 && (text[start] <= ' ' || text[start + length - 1] <= ' ');
      case ODD_NUMBER:
        return length > 0 && !isPlainNumber(text, start, start + length);
      case ODD_DATE:
        return PlainTimes.parse(text, start, length) == null;
      case ODD_TIME:
        return length == DATE_LENGTH || PlainTimes.parse(text, start, length) == null;
      default:
        return hasSoughtByte(text, start, start + length);
    }
  }

  private boolean hasSoughtByte(byte[] text, int start, int end) {
    boolean escapes = form == Form.ESCAPABLE;
    for (int i = start; i < end; i++) {
      byte it = text[i];
      if (it <= '\r'
          ? form == Form.NOT_ASCII ? it < 0 : endsLine(it)
          : escapes && (it == '_' || it == '%' || it == '\\')) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsLine(byte it) {
    return it == '\n' || it == '\r' || it == (byte) 0x85 || it == (byte) 0xA8 || it == (byte) 0xA9;
  }

  private static boolean isPlainNumber(byte[] text, int start, int end) {
    int points = 0;
    for (int i = text[start] == '-' ? start + 1 : start; i < end; i++) {
      if (text[i] == '.') {
        points++;
      } else if (text[i] < '0' || text[i] > '9') {
        return false;
      }
    }
    return points <= 1 && text[end - 1] >= '0';
  }
}
