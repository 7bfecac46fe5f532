package io.propolis.estimates;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.junit.HiveExtension;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are small on disk and huge or odd once decoded cost their estimate, and no more. */
@SuppressWarnings("NullAway.Init") // JUnit makes the folder.
class AwkwardFilesTest {
  @RegisterExtension static final HiveExtension HIVE = HiveExtension.withSetup("");

  private static final String TOO_LARGE = "since it is too large to decode";
  private static final int HUGE_ROWS = 140;
  private static final String MEGABYTE = "x".repeat(1 << 20);

  @TempDir private Path folder;

  /** A loaded machine must not turn a refusal into a missed deadline. */
  @BeforeEach
  void waitLong() {
    HIVE.set("propolis.sample.seconds", "60");
  }

  @AfterEach
  void dropTable() {
    HIVE.session().execute("DROP TABLE t");
  }

  private org.apache.hadoop.fs.Path file() {
    return new org.apache.hadoop.fs.Path(folder.resolve("data").toUri());
  }

  private void create(String definition) {
    HIVE.session()
        .execute("CREATE EXTERNAL TABLE t %s LOCATION '%s'".formatted(definition, folder.toUri()));
  }

  private String notes(String columns) {
    return Data.notes(HIVE.session(), "SELECT DISTINCT " + columns + " FROM t");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void hugeOrcCellsLeaveTheBudgetToOtherColumns(boolean inDictionary) throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<body:string,id:int>");
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(new Configuration())
            .setSchema(schema)
            .compress(CompressionKind.SNAPPY)
            .directEncodingColumns(inDictionary ? "" : "body");
    try (Writer writer = OrcFile.createWriter(file(), options)) {
      VectorizedRowBatch row = schema.createRowBatch(1);
      ((BytesColumnVector) row.cols[0]).setRef(0, MEGABYTE.getBytes(UTF_8), 0, MEGABYTE.length());
      for (int i = 0; i < HUGE_ROWS; i++) {
        row.size = 1;
        ((LongColumnVector) row.cols[1]).vector[0] = i;
        writer.addRowBatch(row);
      }
    }
    create("(body STRING, id INT) STORED AS ORC");
    assertThat(notes("body, id")).endsWith("140 rows; sampled id; not body, " + TOO_LARGE);
  }

  @Test
  void hugeParquetPagesAreNotUnpacked() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required binary body (UTF8); required int32 id; }");
    try (ParquetWriter<Group> writer = parquet(schema)) {
      for (int i = 0; i < HUGE_ROWS; i++) {
        writer.write(new SimpleGroup(schema).append("body", MEGABYTE).append("id", i));
      }
    }
    create("(body STRING, id INT) STORED AS PARQUET");
    HIVE.set("propolis.sample.megabytes", "1");
    assertThat(notes("body, id")).endsWith("140 rows; sampled id; not body, " + TOO_LARGE);
  }

  @Test
  void parquetFileOfTwoThousandColumnsIsSampled() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { " + columns("required int32 c%d;", " ") + " }");
    try (ParquetWriter<Group> writer = parquet(schema)) {
      for (int i = 0; i < 20; i++) {
        Group row = new SimpleGroup(schema);
        for (int column = 0; column < schema.getFieldCount(); column++) {
          row.add(column, i % (1 + column % 10));
        }
        writer.write(row);
      }
    }
    create("(" + columns("c%d INT", ", ") + ") STORED AS PARQUET");
    assertThat(Onlooker.rows(HIVE.session(), "SELECT DISTINCT c1996 FROM t").value()).isEqualTo(7);
  }

  private static String columns(String each, String separator) {
    return IntStream.range(0, 2000)
        .mapToObj(each::formatted)
        .collect(Collectors.joining(separator));
  }

  @SuppressWarnings("deprecation") // The short way to name a file.
  private ParquetWriter<Group> parquet(MessageType schema) throws IOException {
    return ExampleParquetWriter.builder(file())
        .withType(schema)
        .withDictionaryEncoding(false)
        .withRowGroupSize(1L << 30)
        .withCompressionCodec(CompressionCodecName.SNAPPY)
        .build();
  }

  @Test
  void endlessLineOfCompressedTextIsGivenUp() throws IOException {
    try (OutputStream text = new GZIPOutputStream(Files.newOutputStream(folder.resolve("d.gz")))) {
      for (int i = 0; i < 40; i++) {
        text.write(MEGABYTE.getBytes(UTF_8));
      }
    }
    create("(body STRING)");
    assertThat(notes("body")).endsWith("t: nothing, " + TOO_LARGE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"AVRO", "SEQUENCEFILE", "RCFILE"})
  void compressedRecordsAreChargedAsTheyAreDecoded(String format) {
    create("(body STRING) STORED AS " + format);
    Data.run(
        HIVE.session(),
        """
        SET hive.stats.autogather=false;
        SET hive.exec.compress.output=true;
        INSERT INTO t SELECT concat(md5(cast(i AS STRING)), space(4000)) FROM %s;
        SET propolis.sample.megabytes=4;
        """
            .formatted(Data.numbers(2000)));
    assertThat(notes("body"))
        .endsWith("nothing, since the statement's budget of megabytes is spent");
  }

  @Test
  void textThatDoesNotParseStaysOutOfTheLog() throws IOException {
    Files.writeString(folder.resolve("data"), "secret,secret,secret\n".repeat(2000));
    create("(a INT, b DOUBLE, c DECIMAL(9, 2)) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','");
    StringWriter log = new StringWriter();
    WriterAppender appender = WriterAppender.newBuilder().setName("test").setTarget(log).build();
    appender.start();
    String serDes = "org.apache.hadoop.hive.serde2.lazy";
    Level level = LogManager.getLogger(serDes).getLevel();
    Configurator.setLevel(serDes, Level.DEBUG);
    Logger logger = (Logger) LogManager.getLogger(serDes);
    logger.addAppender(appender);
    try {
      assertThat(notes("a, b, c")).endsWith("sampled a, b, c");
      assertThat(log.toString()).doesNotContain("secret");
      HIVE.session().execute("SELECT * FROM t LIMIT 1");
      assertThat(log.toString()).contains("secret");
    } finally {
      logger.removeAppender(appender);
      Configurator.setLevel(serDes, level);
    }
  }
}
