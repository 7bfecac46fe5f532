package io.propolis.hive.joins;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.hive.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.JoinDesc;

/** The inputs that Hive hashes in a plan that Propolis has not changed. */
final class StockHashTables {
  private final List<Shape> shapes = new ArrayList<>();

  /** What two plans of a statement can tell of an input that Hive has found to fit. */
  private static final class Shape {
    /** The scans whose rows it holds. */
    final List<String> sources;

    /** Those, and the ones that only filter it, in a semi or anti join. */
    final Set<String> tables;

    final long groupings;
    final long longColumns;
    final int parts;

    /** Whether the parts are buckets, and not those of a partitioned hash join. */
    final boolean isBroadcast;

    Shape(Operator<?> input, int parts, boolean isBroadcast) {
      this.parts = parts;
      this.isBroadcast = isBroadcast;
      List<Operator<?>> feeding = OperatorGraph.upstream(input, it -> !onlyFilters(it));
      sources =
          feeding.stream()
              .filter(TableScanOperator.class::isInstance)
              .map(scan -> PlannedJoins.nameOf((TableScanOperator) scan))
              .sorted()
              .collect(Collectors.toList());
      tables = PlannedJoins.tablesOf(input).keySet();
      groupings = feeding.stream().filter(GroupByOperator.class::isInstance).count();
      longColumns =
          input.getSchema().getSignature().stream()
              .filter(column -> column.getTypeName().matches("string|binary|.*(char|<).*"))
              .count();
    }

    private static boolean onlyFilters(Operator<?> operator) {
      return operator.getChildOperators().stream()
          .filter(child -> child.getConf() instanceof JoinDesc)
          .filter(join -> join.getParentOperators().indexOf(operator) == 1)
          .map(join -> ((JoinDesc) join.getConf()).getConds()[0].getType())
          .anyMatch(type -> type == JoinDesc.LEFT_SEMI_JOIN || type == JoinDesc.ANTI_JOIN);
    }

    boolean isNoLargerThan(Shape other) {
      return sources.equals(other.sources)
          && tables.containsAll(other.tables)
          && groupings >= other.groupings
          && longColumns <= other.longColumns
          && parts >= other.parts
          && (other.parts == 1 || isBroadcast == other.isBroadcast);
    }
  }

  private StockHashTables() {}

  /**
   * In a plan that Propolis has not changed, Hive has found that an input fits in so many parts.
   */
  static void note(Statement statement, Operator<?> input, int parts, boolean isBroadcast) {
    statement
        .state(StockHashTables.class, it -> new StockHashTables())
        .shapes
        .add(new Shape(input, parts, isBroadcast));
  }

  /** Returns whether stock Hive hashes such an input too. It may have to analyze the statement. */
  static boolean include(Statement statement, Operator<?> input, int parts, boolean isBroadcast) {
    Shape shape = new Shape(input, parts, isBroadcast);
    return statement
        .stockState(StockHashTables.class)
        .filter(stock -> stock.shapes.stream().anyMatch(shape::isNoLargerThan))
        .isPresent();
  }
}
