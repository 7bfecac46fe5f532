package io.propolis.sandbox.hive;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.ql.hooks.LineageInfo.BaseColumnInfo;
import org.apache.hadoop.hive.ql.hooks.LineageInfo.Dependency;
import org.apache.hadoop.hive.ql.optimizer.lineage.LineageCtx.Index;

/** A statement's column lineage, as Hive's {@code LineageLogger} reads it. */
final class SourceColumns {
  private SourceColumns() {}

  /** Lines like {@code result 2 <- t.c} and {@code condition <- t.c}. */
  static Set<String> of(Index index) {
    Set<String> lines = new TreeSet<>();
    for (var last : index.getFinalSelectOps().values()) {
      int position = 0;
      for (Dependency result :
          Objects.requireNonNullElse(
                  index.getDependencies(last.getLeft()), Map.<Object, Dependency>of())
              .values()) {
        add(lines, "result " + ++position, result == null ? List.of() : result.getBaseCols());
      }
      if (index.getPredicates(last.getLeft()) != null) {
        index
            .getPredicates(last.getLeft())
            .forEach(it -> add(lines, "condition", it.getBaseCols()));
      }
    }
    return lines;
  }

  private static void add(Set<String> lines, String target, Collection<BaseColumnInfo> sources) {
    for (BaseColumnInfo source : sources) {
      String column = source.getColumn() == null ? "*" : source.getColumn().getName();
      lines.add(
          "%s <- %s.%s".formatted(target, source.getTabAlias().getTable().getTableName(), column));
    }
  }
}
