package io.propolis.rules.repair.vector;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Vertex;
import io.propolis.rules.common.FieldPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.MapWork;

/**
 * Has a shared scan of Parquet files read the struct fields of all its branches. When Hive merges
 * two scans, it keeps the list of fields of one, and its row reader gives NULL for the others.
 */
public final class RepairSharedStructFields extends PhysicalRule<TableScanOperator>
    implements Repair {
  /** Creates the rule. */
  public RepairSharedStructFields() {
    super(
        Registry.REPAIR_FAMILY, "Reads the struct fields of each branch of a shared Parquet scan");
  }

  @Override
  public Optional<TableScanOperator> match(Vertex vertex) {
    return vertex.operators().stream()
        .filter(TableScanOperator.class::isInstance)
        .map(TableScanOperator.class::cast)
        .filter(scan -> readsParquet(vertex) && hasBranches(vertex) && lacksField(scan))
        .findFirst();
  }

  private static boolean readsParquet(Vertex vertex) {
    return vertex.work() instanceof MapWork
        && ((MapWork) vertex.work())
            .getPathToPartitionInfo().values().stream()
                .anyMatch(it -> String.valueOf(it.getInputFileFormatClass()).contains("Parquet"));
  }

  private static boolean hasBranches(Vertex vertex) {
    return vertex.operators().stream()
        .anyMatch(it -> it.getNumChild() > (it instanceof LateralViewForwardOperator ? 2 : 1));
  }

  /** A column that the list does not name is read whole. */
  private static boolean lacksField(TableScanOperator scan) {
    if (scan.getNeededColumns() == null || scan.getNeededNestedColumnPaths() == null) {
      return false;
    }
    List<String> listed =
        scan.getNeededNestedColumnPaths().stream()
            .map(RepairSharedStructFields::asPrefix)
            .collect(Collectors.toList());
    return FieldPaths.readFrom(scan).stream()
        .map(RepairSharedStructFields::asPrefix)
        .filter(path -> listed.stream().noneMatch(path::startsWith))
        .map(path -> path.substring(0, path.indexOf('.') + 1))
        .anyMatch(column -> listed.stream().anyMatch(it -> it.startsWith(column)));
  }

  private static String asPrefix(String path) {
    return path.toLowerCase(Locale.ROOT) + ".";
  }

  @Override
  public void apply(TableScanOperator scan, Vertex vertex) {
    scan.setNeededNestedColumnPaths(new ArrayList<>(FieldPaths.readFrom(scan)));
  }
}
