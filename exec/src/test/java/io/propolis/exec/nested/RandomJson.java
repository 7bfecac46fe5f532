package io.propolis.exec.nested;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** JSON documents, of which about a third are damaged. */
record RandomJson(Random random) {
  static final List<String> NAMES = List.of("a", "b", "ab", "", "é", "A", "a.b", "\uFFFD");

  private static final List<String> SCALARS =
      List.of(
          ("null true false 0 -0 7 -12 1.0 1.50 12.5 -0.0 0.001 0.0001 1e3 1.0E10 1E-2 1e999"
                  + " 12345678.9 2147483648 123456789012345678901234567890 0.1234567890123456789")
              .split(" ", -1));
  private static final List<String> CHARACTERS =
      List.of(
          "x,y,é,€,\uD83D\uDE00, ,/,{,],\u007F,\u2028,\\n,\\\",\\\\,\\/,\\u0061,\\ud83d"
              .split(",", -1));
  private static final String DAMAGE = "{}[]\",:\\ \t\n\0'0-+.eunN/";

  /** Returns null for a NULL. */
  byte[] next() {
    if (random.nextInt(50) == 0) {
      return null;
    }
    String spacing = random.nextInt(3) == 0 ? " " : "";
    String text = random.nextInt(30) == 0 ? value(0, spacing) : object(0, spacing);
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return random.nextInt(3) == 0 ? damaged(bytes) : bytes;
  }

  private byte[] damaged(byte[] bytes) {
    int place = random.nextInt(bytes.length + 1);
    if (random.nextInt(5) == 0) {
      return Arrays.copyOf(bytes, place);
    }
    byte[] longer = Arrays.copyOf(bytes, Math.max(bytes.length, place + 1));
    longer[place] =
        (byte)
            (random.nextBoolean()
                ? DAMAGE.charAt(random.nextInt(DAMAGE.length()))
                : 128 + random.nextInt(128));
    return longer;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String several(Supplier<String> part, String separator, String open, String close) {
    return Stream.generate(part)
        .limit(random.nextInt(5))
        .collect(Collectors.joining(separator, open, close));
  }

  private String object(int depth, String spacing) {
    Supplier<String> name = () -> random.nextInt(60) == 0 ? "\\u0061" : pick(NAMES);
    return several(
        () -> '"' + name.get() + "\":" + spacing + value(depth + 1, spacing),
        "," + spacing,
        "{",
        "}" + spacing);
  }

  private String value(int depth, String spacing) {
    return switch (random.nextInt(depth > 2 ? 4 : 6)) {
      case 0, 1 -> pick(SCALARS);
      case 2 -> several(() -> pick(CHARACTERS.subList(0, 4)), "", "\"", "\"");
      case 3 -> several(() -> pick(CHARACTERS), "", "\"", "\"");
      case 4 -> several(() -> value(depth + 1, spacing), "," + spacing, "[", "]");
      default -> object(depth, spacing);
    };
  }
}
