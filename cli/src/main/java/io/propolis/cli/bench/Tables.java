package io.propolis.cli.bench;

import io.propolis.cli.tpcds.ScaleFactor;
import io.propolis.cli.tpcds.Tpcds;
import io.propolis.cli.tpcds.Tpch;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedSession;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** The schemas that workloads run on. */
enum Tables {
  TPCDS,
  TPCH,
  ETL,
  SKEW,
  REPAIR,
  STAR;

  static Tables of(Workload workload) {
    return ofGroup(workload.group());
  }

  /** A shape runs on TPC-DS, unless its folder is that of a group with another schema. */
  static Tables ofGroup(String group) {
    return switch (group.toLowerCase(Locale.ROOT)) {
      case Workloads.TPCH, "grouping", "large-join", "large-window" -> TPCH;
      case "etl", "load", "format" -> ETL;
      case "skew" -> SKEW;
      case "repair" -> REPAIR;
      case "star" -> STAR;
      default -> TPCDS;
    };
  }

  /** The files of TPC-DS and TPC-H are shared between runs, so nothing may write to those. */
  boolean isWritable() {
    return !isGenerated();
  }

  /** Whether a TPC generator makes the data, which it can at any scale. */
  boolean isGenerated() {
    return this == TPCDS || this == TPCH;
  }

  void use(EmbeddedSession session, Variant variant, ScaleFactor scale, PrintWriter progress) {
    switch (this) {
      case TPCDS -> Tpcds.use(session, variant, scale, progress);
      case TPCH -> Tpch.use(session, variant, scale, progress);
      case ETL, SKEW, REPAIR -> warehouse().use(session, variant, progress, () -> {});
      case STAR ->
          warehouse()
              .use(
                  session, variant, progress, () -> Tpcds.use(session, Variant.STANDARD, progress));
    }
  }

  private Warehouse warehouse() {
    return new Warehouse(name().toLowerCase(Locale.ROOT));
  }

  /** Names short statements that between them use the common operators. */
  List<String> warmUp() {
    return switch (this) {
      case TPCDS -> List.of("q3", "q12", "q86", "q93");
      case TPCH -> List.of("h2", "h6", "h11", "h14", "h22");
      case ETL ->
          List.of("cdc_dedupe", "funnel_cte", "join_to_max", "snapshot_full_join", "top_skus");
      case SKEW -> List.of("hot_key_semi_join");
      case REPAIR -> List.of("repair_rounding", "repair_split_character");
      case STAR -> List.of("star_brands_of_month");
    };
  }
}
