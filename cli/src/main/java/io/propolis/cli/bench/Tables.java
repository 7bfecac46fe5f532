package io.propolis.cli.bench;

import io.propolis.cli.tpcds.Tpcds;
import io.propolis.cli.tpcds.Tpch;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedSession;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;

/** The schemas that workloads run on. */
enum Tables {
  TPCDS,
  TPCH,
  ETL;

  /** A shape runs on TPC-DS, unless its folder is named after another schema. */
  static Tables of(Workload workload) {
    if (workload.isEtl()) {
      return ETL;
    }
    return Stream.of(Workloads.TPCH, Workloads.GROUPING)
            .anyMatch(workload.group()::equalsIgnoreCase)
        ? TPCH
        : TPCDS;
  }

  void use(EmbeddedSession session, Variant variant, PrintWriter progress) {
    switch (this) {
      case TPCDS -> Tpcds.use(session, variant, progress);
      case TPCH -> Tpch.use(session, variant, progress);
      case ETL -> EtlWarehouse.use(session, variant, progress);
    }
  }

  /** Names short statements that between them join, aggregate, rank and sort. */
  List<String> warmUp() {
    return switch (this) {
      case TPCDS -> List.of("q3", "q12", "q86", "q93");
      case TPCH -> List.of("h2", "h6", "h11", "h14", "h22");
      case ETL ->
          List.of("cdc_dedupe", "funnel_cte", "join_to_max", "snapshot_full_join", "top_skus");
    };
  }
}
