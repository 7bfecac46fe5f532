package io.propolis.hive.scope;

import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import org.apache.calcite.adapter.druid.DruidQuery;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Values;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.jdbc.HiveJdbcConverter;

/** The parts of a plan that no rewrite may reach across. */
final class ProtectedSubtrees {
  private ProtectedSubtrees() {}

  static Verdict admit(RelNode subtree) {
    for (RelNode rel : Plans.nodes(subtree)) {
      if (rel instanceof Exchange) {
        // Users rely on that order, in collect_list for one.
        return Verdict.no("rewrites keep out: SORT BY, DISTRIBUTE BY or CLUSTER BY lies below");
      }
      if (rel instanceof Values) {
        // Hive runs it as a scan of no files, which fails in some plans, and there is no work to
        // save.
        return Verdict.no("rewrites keep out: an input below is known to be empty");
      }
      if (isFederated(rel)) {
        // Their push-down runs later, and a rewrite can block it.
        return Verdict.no("rewrites keep out: a JDBC or Druid table lies below");
      }
    }
    return Verdict.yes();
  }

  private static boolean isFederated(RelNode rel) {
    return rel instanceof HiveJdbcConverter || rel instanceof DruidQuery;
  }
}
