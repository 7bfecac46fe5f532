package io.propolis.rules.join;

import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.UniqueKeys;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/** Words the constraint that would prove an input of a join unique on its keys. */
final class KeyAdvice {
  private KeyAdvice() {}

  /** Declines, and names the constraint if the keys are columns of one table. */
  static Verdict decline(String reason, Join join, int side) {
    String constraint = constraint(join, side);
    return constraint.isEmpty()
        ? Verdict.no(reason)
        : Verdict.no(reason + "; if they are, declare it: " + constraint)
            .lacking("constraint", constraint);
  }

  private static String constraint(Join join, int side) {
    Optional<HiveTableScan> scan = Operators.scanBelow(join.getInput(side));
    ImmutableBitSet.Builder keys = ImmutableBitSet.builder();
    JoinPlan.of(join).keys().stream()
        .filter(key -> key.isExact() && !key.isNullSafe())
        .forEach(key -> UniqueKeys.source(key.value(side)).ifPresent(keys::set));
    if (!scan.isPresent() || keys.isEmpty()) {
      return "";
    }
    RelOptHiveTable table = (RelOptHiveTable) scan.get().getTable();
    ImmutableBitSet columns = inTable(Plans.input(join, side), keys.build(), table);
    if (columns.isEmpty() || !table.getHiveTableMD().getTableType().name().endsWith("_TABLE")) {
      return "";
    }
    List<String> names =
        columns.asList().stream()
            .map(table.getRowType().getFieldNames()::get)
            .collect(Collectors.toList());
    return String.format(
        "ALTER TABLE %s.%s ADD CONSTRAINT %s UNIQUE (%s) DISABLE RELY",
        quoted(table.getHiveTableMD().getDbName()),
        quoted(table.getHiveTableMD().getTableName()),
        quoted(table.getHiveTableMD().getTableName() + "_" + String.join("_", names)),
        names.stream().map(KeyAdvice::quoted).collect(Collectors.joining(", ")));
  }

  /** Adds the partition columns that a filter fixes, since each snapshot repeats the keys. */
  private static ImmutableBitSet inTable(
      RelNode rel, ImmutableBitSet columns, RelOptHiveTable table) {
    if (rel instanceof TableScan) {
      return columns;
    }
    RelNode input = Plans.input(rel, 0);
    ImmutableBitSet.Builder read = ImmutableBitSet.builder();
    if (rel instanceof Project) {
      for (int column : columns) {
        OptionalInt source = UniqueKeys.source(((Project) rel).getProjects().get(column));
        if (!source.isPresent()) {
          return ImmutableBitSet.of();
        }
        read.set(source.getAsInt());
      }
    } else {
      read.addAll(columns);
      RelOptUtil.conjunctions(((Filter) rel).getCondition()).stream()
          .filter(it -> input instanceof TableScan && it.isA(SqlKind.EQUALS))
          .filter(
              it ->
                  Plans.operands(it).stream()
                      .allMatch(part -> part instanceof RexInputRef || part instanceof RexLiteral))
          .map(Expressions::columns)
          .filter(fixed -> fixed.cardinality() == 1 && table.containsPartitionColumnsOnly(fixed))
          .forEach(read::addAll);
    }
    return inTable(input, read.build(), table);
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``").replaceAll("[\\p{Cntrl}\\u0085\\u2028\\u2029]", " ") + "`";
  }
}
