package io.propolis.cli.bench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.cli.bench.TezGraph.Scan;
import io.propolis.cli.tpcds.Tpcds;
import io.propolis.cli.tpcds.Tpch;
import io.propolis.sandbox.hive.HiveSession;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** How a plan reads the TPC-DS fact tables. */
record PhysicalPlan(List<Scan> factScans) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static PhysicalPlan of(HiveSession session, String sql) {
    return new PhysicalPlan(
        TezGraph.scansOf(explain(session, "FORMATTED", sql)).stream()
            .filter(scan -> Tpcds.isFactTable(scan.table()) || Tpch.isFactTable(scan.table()))
            .toList());
  }

  /** The partitions that static pruning leaves. */
  static Set<String> partitions(HiveSession session, String sql) {
    return Set.copyOf(explain(session, "DEPENDENCY", sql).findValuesAsText("partitionName"));
  }

  private static JsonNode explain(HiveSession session, String form, String sql) {
    try {
      return JSON.readTree(String.join("", session.execute("EXPLAIN " + form + " " + sql).lines()));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  long count(Predicate<Scan> test) {
    return factScans.stream().filter(test).count();
  }

  /** The tables that have more scans passing the test here than in the other plan. */
  List<String> tablesWithMore(Predicate<Scan> test, PhysicalPlan other) {
    return factScans.stream()
        .map(Scan::table)
        .distinct()
        .filter(table -> only(table).count(test) > other.only(table).count(test))
        .toList();
  }

  PhysicalPlan only(String table) {
    return new PhysicalPlan(factScans.stream().filter(scan -> scan.table().equals(table)).toList());
  }
}
