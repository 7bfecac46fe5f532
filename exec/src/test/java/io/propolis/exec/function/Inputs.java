package io.propolis.exec.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** The columns that the tests' expressions read, with values that are often not quite right. */
final class Inputs {
  record Column(String name, String type, Function<Inputs, Object> value) {}

  static final List<Column> COLUMNS =
      List.of(
          new Column("s", "string", it -> it.damaged(it.words())),
          new Column("s2", "string", it -> it.damaged(it.any("", "a", "b", ",", "é", "😀"))),
          new Column("v", "varchar(40)", it -> varchar(it.any("a", "a ", "b", "", "é,1", "a,b"))),
          new Column("c", "char(3)", it -> character(it.any("a", "b ", "", "abc", " a", "é"))),
          new Column("doc", "string", it -> it.damaged(it.container(3))),
          new Column("doc2", "string", it -> it.damaged(it.container(2))),
          new Column("t", "string", it -> it.damaged(it.timeText())),
          new Column("t2", "string", it -> it.damaged(it.timeText())),
          new Column(
              "compact", "string", it -> it.damaged(it.text(it.any("yyyyMMdd", "yyyyMMddHHmmss")))),
          new Column("d", "date", it -> date(it.time())),
          new Column("day", "date", it -> new DateWritableV2(it.random.nextInt(3))),
          new Column("ts", "timestamp", it -> timestamp(it.time())),
          new Column("secs", "bigint", it -> new LongWritable(it.seconds())),
          new Column("millis", "bigint", it -> new LongWritable(it.seconds() * 1000 + it.small())),
          new Column("i", "int", it -> new IntWritable(it.small())),
          new Column("n", "int", it -> new IntWritable(it.integer())),
          new Column("y", "tinyint", it -> new ByteWritable((byte) it.random.nextInt(3))),
          new Column("m", "decimal(9,2)", it -> new HiveDecimalWritable(it.any("1.5", "2", "0"))),
          new Column("a", "array<string>", Inputs::array),
          new Column("number", "string", it -> it.damaged(it.number())));

  /** Around changes of the clocks in Los Angeles, Lord Howe and São Paulo, and of years. */
  private static final String[] EVENTS = {
    "2024-03-10T02:30", "2024-11-03T01:30", "2024-10-06T02:15", "2024-04-07T01:45",
    "2018-11-04T00:00", "2018-02-17T23:30", "2024-02-29T00:00", "2021-01-01T00:00",
    "2023-02-28T12:00", "1970-01-01T00:00", "1900-01-01T00:00", "1582-10-10T00:00",
    "9999-12-31T12:00", "2037-01-01T00:00", "0001-01-02T00:00", "1945-08-14T00:00"
  };

  private static final String[] SCALARS =
      """
      1 -0 0 -12 2147483648 123456789012345678901234567890 1.50 -0.0 1e3 1E-400 1e999 0.1 \
      12345678.9 2.00000000000000000001 true false null null "" "x" "é😀" "a\\"b" "\\u00e9\\n" \
      "\\ud83d" "\\ud83d\\ude00" "\\q\\/" "\t" "\\u0000" "{\\"a\\":1}" "null"
      """
          .strip()
          .split(" ");

  private final Random random;

  Inputs(Random random) {
    this.random = random;
  }

  private static Object varchar(String text) {
    return new HiveVarcharWritable(new HiveVarchar(text, 40));
  }

  private static Object character(String text) {
    return new HiveCharWritable(new HiveChar(text, 3));
  }

  private static Object date(LocalDateTime time) {
    return new DateWritableV2((int) time.toLocalDate().toEpochDay());
  }

  private static Object timestamp(LocalDateTime time) {
    return new TimestampWritableV2(
        Timestamp.ofEpochSecond(time.toEpochSecond(ZoneOffset.UTC), time.getNano()));
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String some(int most, String separator, Supplier<String> part) {
    return Stream.generate(part)
        .limit(random.nextInt(most + 1))
        .collect(Collectors.joining(separator));
  }

  private int small() {
    return random.nextInt(15) - 4;
  }

  private int integer() {
    int[] edges = {Integer.MIN_VALUE, Integer.MAX_VALUE, 3_000_000, -50_000, random.nextInt()};
    return random.nextInt(5) == 0 ? edges[random.nextInt(edges.length)] : small();
  }

  private String number() {
    String digits = String.valueOf(random.nextLong() >> random.nextInt(Long.SIZE));
    String fraction = any("", ".", "." + random.nextInt(1000), "." + Math.abs(random.nextLong()));
    return any(
        digits + fraction,
        digits + fraction,
        digits,
        any(SCALARS),
        "NaN",
        "-Infinity",
        "-.5",
        "N/A",
        "5%");
  }

  private String words() {
    return some(
        8, "", () -> any("a", "b", "ab", "12", "7", ",", ",", ":", "|", ".", " ", "é", "😀", "\n"));
  }

  private Object array() {
    List<Text> elements = new ArrayList<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      elements.add(random.nextInt(12) == 0 ? null : damaged(words()));
    }
    return elements;
  }

  /** Drops, adds or changes a byte of one text in five, or cuts it short. */
  private Text damaged(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length == 0 || random.nextInt(5) > 0) {
      return new Text(bytes);
    }
    byte[] noise = "0139 -:.T\"\\,{}[]e+é\0".getBytes(UTF_8);
    int at = random.nextInt(bytes.length + 1);
    int rest = Math.min(bytes.length, at + random.nextInt(2));
    Text result = new Text();
    result.append(bytes, 0, at);
    result.append(noise, random.nextInt(noise.length), random.nextInt(4) == 0 ? 0 : 1);
    result.append(bytes, rest, random.nextInt(6) == 0 ? 0 : bytes.length - rest);
    return result;
  }

  private String container(int depth) {
    String comma = any(",", ",", " ,\n");
    if (random.nextInt(4) == 0) {
      return "[" + some(3, comma, () -> json(depth - 1)) + "]";
    }
    List<String> keys = new ArrayList<>(List.of("a", "b", "c", "x y", "é", "\\u0061"));
    Supplier<String> key = () -> keys.remove(random.nextInt(keys.size() - random.nextInt(2)));
    return "{" + some(4, comma, () -> '"' + key.get() + "\":" + json(depth - 1)) + "}";
  }

  private String json(int depth) {
    return depth > 0 && random.nextBoolean() ? container(depth) : any(SCALARS);
  }

  private LocalDateTime time() {
    LocalDateTime time =
        switch (random.nextInt(6)) {
          case 0 -> LocalDateTime.parse(any(EVENTS));
          case 1 -> LocalDateTime.parse(any(EVENTS)).plusMinutes(30L * (random.nextInt(49) - 24));
          case 2 -> LocalDateTime.of(1890, 1, 1, 0, 0).plusHours(random.nextInt(2_000_000));
          default -> LocalDateTime.of(1970, 1, 1, 0, 0).plusSeconds(random.nextInt(2_000_000_000));
        };
    int[] nanos = {0, 0, 500_000_000, 120_000, random.nextInt(1_000_000_000)};
    return time.withNano(nanos[random.nextInt(nanos.length)]);
  }

  private long seconds() {
    return random.nextInt(30) == 0 ? random.nextLong() : time().toEpochSecond(ZoneOffset.UTC);
  }

  private String text(String pattern) {
    return time().format(DateTimeFormatter.ofPattern(pattern));
  }

  private String timeText() {
    return switch (random.nextInt(12)) {
      case 0 ->
          any("2023-02-29", "2024-04-31 00:00:00", "2024-01-01 24:00:00", "0000-00-00", "", "1");
      case 1 -> text(any("y-M-d", "yyyy-MM-dd'T'HH:mm:ss", "yyyy-MM-dd HH:mm", "yyyy/MM/dd"));
      case 2, 3 -> text("yyyy-MM-dd HH:mm:ss." + "S".repeat(1 + random.nextInt(9)));
      case 4, 5, 6 -> text("yyyy-MM-dd");
      default -> text("yyyy-MM-dd HH:mm:ss");
    };
  }

  /** Returns a value for each of some columns, and null for the others. */
  Object[] row(List<String> names) {
    return COLUMNS.stream()
        .map(it -> names.contains(it.name) && random.nextInt(15) > 0 ? it.value.apply(this) : null)
        .toArray();
  }
}
