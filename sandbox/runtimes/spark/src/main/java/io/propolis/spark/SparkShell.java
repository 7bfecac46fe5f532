package io.propolis.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;

/**
 * Runs statements on Spark until its input ends. Each line of input is a statement as a JSON
 * string. Each line of output is a JSON object with its columns and rows, or with its error.
 */
public final class SparkShell {
  private static final ObjectMapper JSON = new ObjectMapper();

  private SparkShell() {}

  public static void main(String[] args) throws IOException {
    PrintStream answers = new PrintStream(System.out, true, UTF_8);
    System.setOut(System.err);
    BufferedReader statements = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (SparkSession spark = start()) {
      for (String line = statements.readLine(); line != null; line = statements.readLine()) {
        answers.println(answer(spark, JSON.readValue(line, String.class)));
      }
    }
  }

  private static SparkSession start() {
    return SparkSession.builder()
        // One task at a time, as on the embedded Hive.
        .master("local[1]")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.authenticate", true)
        .config("spark.ui.enabled", false)
        .config("spark.sql.cbo.enabled", true)
        .config("spark.sql.cbo.joinReorder.enabled", true)
        // As in Hive, a division by zero gives NULL.
        .config("spark.sql.ansi.enabled", false)
        .getOrCreate();
  }

  private static ObjectNode answer(SparkSession spark, String sql) {
    try {
      return toJson(spark.sql(sql));
    } catch (Exception e) {
      return JSON.createObjectNode().put("error", Objects.toString(e.getMessage(), e.toString()));
    }
  }

  private static ObjectNode toJson(Dataset<Row> result) {
    ObjectNode answer = JSON.createObjectNode();
    ArrayNode columns = answer.putArray("columns");
    for (StructField field : result.schema().fields()) {
      columns.addObject().put("name", field.name()).put("type", field.dataType().catalogString());
    }
    ArrayNode rows = answer.putArray("rows");
    for (Row row : result.collectAsList()) {
      ArrayNode values = rows.addObject().putArray("values");
      for (int i = 0; i < row.size(); i++) {
        values.add(
            row.get(i) instanceof BigDecimal number
                ? number.toPlainString()
                : Objects.toString(row.get(i), null));
      }
    }
    return answer;
  }
}
