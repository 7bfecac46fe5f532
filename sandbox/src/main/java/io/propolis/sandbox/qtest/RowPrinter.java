package io.propolis.sandbox.qtest;

import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Sql;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/** Prints a statement's rows for a golden file, sorted or hashed if the file asks for that. */
final class RowPrinter {
  private final boolean sorts;
  private final boolean hashes;

  RowPrinter(QFile file) {
    boolean sortsOnly = file.isMarked("SORT_QUERY_RESULTS");
    boolean hashesOnly = !sortsOnly && file.isMarked("HASH_QUERY_RESULTS");
    boolean both = !sortsOnly && !hashesOnly && file.isMarked("SORT_AND_HASH_QUERY_RESULTS");
    sorts = sortsOnly || both;
    hashes = hashesOnly || both;
  }

  /** Whether what it prints are the rows, in the order in which they came. */
  boolean keepsOrder() {
    return !sorts && !hashes;
  }

  String print(String sql, Rows rows, boolean withHeader) {
    List<String> lines = new ArrayList<>(rows.lines());
    if (Sql.isQuery(sql)) {
      lines = sortAndHash(lines);
    }
    if (withHeader && !rows.columns().isEmpty()) {
      lines.add(0, rows.columns().stream().map(Column::name).collect(Collectors.joining("\t")));
    }
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
  }

  private List<String> sortAndHash(List<String> rows) {
    List<String> lines = new ArrayList<>(rows);
    if (sorts) {
      Collections.sort(lines);
    }
    if (hashes) {
      byte[] digest = DigestUtils.md5(String.join("", lines).getBytes(StandardCharsets.UTF_8));
      if (!sorts) {
        lines.clear();
      }
      lines.add(Base64.getEncoder().encodeToString(digest));
    }
    return lines;
  }
}
