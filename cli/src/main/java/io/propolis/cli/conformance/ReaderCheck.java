package io.propolis.cli.conformance;

import static io.propolis.cli.conformance.EdgeType.BIGINT;
import static io.propolis.cli.conformance.EdgeType.CHAR;
import static io.propolis.cli.conformance.EdgeType.DATE;
import static io.propolis.cli.conformance.EdgeType.DECIMAL;
import static io.propolis.cli.conformance.EdgeType.DOUBLE;
import static io.propolis.cli.conformance.EdgeType.FLOAT;
import static io.propolis.cli.conformance.EdgeType.INT;
import static io.propolis.cli.conformance.EdgeType.MONEY;
import static io.propolis.cli.conformance.EdgeType.STRING;
import static io.propolis.cli.conformance.EdgeType.TIMESTAMP;
import static io.propolis.cli.conformance.EdgeType.VARCHAR;

import io.propolis.sandbox.hive.EmbeddedSession;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads files of each format with both readers: whole, filtered, and after a change of type. */
final class ReaderCheck {
  private static final List<String> FORMATS =
      List.of("ORC", "PARQUET", "TEXTFILE", "AVRO", "SEQUENCEFILE", "RCFILE", "JSONFILE");

  /** The types that a column had when its files were written, by the type that it has now. */
  private static final List<Map.Entry<String, List<EdgeType>>> CHANGES =
      List.of(
          Map.entry("bigint", List.of(INT)),
          Map.entry("float", List.of(INT, BIGINT)),
          Map.entry("double", List.of(INT, BIGINT, FLOAT, MONEY)),
          Map.entry("decimal(10,1)", List.of(INT, BIGINT, MONEY, DECIMAL)),
          Map.entry("decimal(38,4)", List.of(BIGINT, MONEY, DECIMAL)),
          Map.entry("string", List.of(INT, FLOAT, DOUBLE, MONEY, CHAR, VARCHAR, DATE, TIMESTAMP)),
          Map.entry("varchar(2)", List.of(INT, STRING, CHAR, VARCHAR)),
          Map.entry("char(2)", List.of(STRING, CHAR)));

  /** The delimiter is changed for the table alone, as ALTER TABLE does after a load. */
  private static final List<String> TEXT_OPTIONS =
      List.of(
          "'serialization.null.format'=''",
          "'escape.delim'='\\\\'",
          "'serialization.encoding'='ISO-8859-1'",
          "'timestamp.formats'='yyyy-MM-dd,millis'",
          "'hive.lazysimple.extended_boolean_literal'='true'",
          "'field.delim'=','");

  private final EmbeddedSession session;
  private final Queries queries;

  ReaderCheck(EmbeddedSession session, Queries queries) {
    this.session = session;
    this.queries = queries;
  }

  void check() {
    List<EdgeType> flat = EdgeType.storable().stream().filter(it -> !it.isNested()).toList();
    List<EdgeType> nested = EdgeType.storable().stream().filter(EdgeType::isNested).toList();
    for (String format : FORMATS) {
      checkColumns(format, "flat", flat.stream().filter(type -> holds(format, type)).toList());
      checkColumns(format, "nested", nested);
    }
    checkForeignText(flat);
    for (String format : List.of("ORC", "PARQUET")) {
      checkFilters(format, flat);
    }
    for (String format : List.of("ORC", "PARQUET", "TEXTFILE")) {
      for (int i = 0; i < CHANGES.size(); i++) {
        checkChange(format, "changed" + i, CHANGES.get(i).getKey(), CHANGES.get(i).getValue());
      }
    }
  }

  /** Avro has neither TINYINT nor SMALLINT, and RCFile no empty BINARY. */
  private static boolean holds(String format, EdgeType type) {
    return !(format + " " + type.sql()).matches("AVRO (tiny|small)int|RCFILE binary");
  }

  private void run(String sql) {
    session.with(EdgeTables.PLAIN, () -> session.execute(sql));
  }

  /** Leaves out the values with a line break, which would end a row of text. */
  private String create(String format, String purpose, List<EdgeType> types) {
    String table = format.toLowerCase(Locale.ROOT) + "_" + purpose;
    run(
        "CREATE TABLE %s STORED AS %s AS SELECT i, %s FROM vals WHERE i = 0 OR instr(c_string, '\\n') = 0"
            .formatted(table, format, EdgeTables.columns(types)));
    return table;
  }

  private void compareColumns(String table, List<Item> items) {
    queries.compare(
        items, Queries.columns("SELECT i, %s FROM " + table), Way.ROW_MODE, Way.VECTORIZED);
  }

  private void checkColumns(String format, String purpose, List<EdgeType> types) {
    compareColumns(
        create(format, purpose, types),
        types.stream().map(it -> new Item("reading " + format, it.sql(), it.column())).toList());
  }

  /** Other programs write text, so a field may hold anything, under any of the SerDe's options. */
  private void checkForeignText(List<EdgeType> types) {
    String copies = String.join(", ", Collections.nCopies(types.size(), "c_string"));
    String declared =
        types.stream().map(it -> it.column() + " " + it.sql()).collect(Collectors.joining(", "));
    run(
        "CREATE TABLE fields (i INT, %s) PARTITIONED BY (p INT)"
            .formatted(declared.replaceAll(" [a-z]+(\\(.*?\\))?", " string")));
    run(
        "INSERT INTO fields PARTITION (p = 0) SELECT i, %s FROM vals WHERE instr(c_string, '\\n') = 0"
            .formatted(copies));
    for (int i = 0; i < TEXT_OPTIONS.size(); i++) {
      String table = "foreign" + i;
      run("CREATE EXTERNAL TABLE %s (i INT, %s) PARTITIONED BY (p INT)".formatted(table, declared));
      run(
          "ALTER TABLE %s ADD PARTITION (p = 0) LOCATION '${hiveconf:hive.metastore.warehouse.dir}/fields/p=0'"
              .formatted(table));
      String option = TEXT_OPTIONS.get(i);
      String inPartition = option.replace("'field.delim'=','", "'field.delim'='\\001'");
      run("ALTER TABLE %s SET SERDEPROPERTIES (%s)".formatted(table, option));
      run(
          "ALTER TABLE %s PARTITION (p = 0) SET SERDEPROPERTIES (%s)"
              .formatted(table, inPartition));
      compareColumns(
          table,
          types.stream()
              .map(it -> new Item("reading any text with " + option, it.sql(), it.column()))
              .toList());
    }
  }

  /** Readers skip by each file's bounds, so some values get a file of their own. */
  private void checkFilters(String format, List<EdgeType> types) {
    String table = format.toLowerCase(Locale.ROOT) + "_files";
    run(
        "CREATE TABLE %s PARTITIONED BY (p) STORED AS %s AS SELECT i, %s, if(i IN (2, 3), i, 0) p FROM vals"
            .formatted(table, format, EdgeTables.columns(types)));
    List<Item> items = new ArrayList<>();
    for (EdgeType type : types) {
      List<String> literals = type.literals();
      String constant = literals.get(1);
      String last = literals.get(literals.size() - 2);
      for (String test :
          List.of("= " + constant, ">= " + constant, "= " + literals.get(0), "> " + last)) {
        items.add(
            new Item(
                "a filter in the reader of " + format,
                type.sql(),
                "SELECT i, '%s' t FROM %s WHERE %s %s"
                    .formatted(test.replace("'", ""), table, type.column(), test)));
      }
    }
    queries.compare(
        items, Queries.branches(), unfiltered(Way.ROW_MODE), Way.ROW_MODE, Way.VECTORIZED);
  }

  private void checkChange(String format, String purpose, String now, List<EdgeType> before) {
    String table = create(format, purpose, before);
    for (EdgeType type : before) {
      run("ALTER TABLE %s CHANGE %s %s %s".formatted(table, type.column(), type.column(), now));
    }
    compareColumns(
        table,
        before.stream()
            .map(
                it ->
                    new Item(
                        "reading " + format + " after a change of type",
                        it.sql() + " to " + now,
                        it.column()))
            .toList());
    List<Item> filters = new ArrayList<>();
    for (EdgeType type : format.equals("TEXTFILE") ? List.<EdgeType>of() : before) {
      filters.add(
          new Item(
              "a filter in the reader of " + format + " after a change of type",
              type.sql() + " to " + now,
              "SELECT i FROM %s WHERE %s = CAST(%s AS %s)"
                  .formatted(table, type.column(), type.literals().get(0), now)));
    }
    for (Way way : List.of(Way.ROW_MODE, Way.VECTORIZED)) {
      queries.compare(filters, Queries.branches(), unfiltered(way), way);
    }
  }

  private static Way unfiltered(Way way) {
    return way.with("without push-down", "hive.optimize.index.filter", "false");
  }
}
