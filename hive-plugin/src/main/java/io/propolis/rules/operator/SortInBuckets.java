package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OwnOperator;
import io.propolis.exec.column.Codec;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.jspecify.annotations.Nullable;

/**
 * Runs an ORDER BY, SORT BY or DISTRIBUTE BY, and the shuffle of sorted dynamic partitions, on
 * chunks. Each row goes to the reducer that Hive would send it to, and comes out in the same order
 * but for ties.
 *
 * <pre>
 * Select                             Sort
 *   ReduceSink(sorted by keys)         ReduceSink(chunks, one bucket for each reducer)
 *                                        Distribute
 *                                          Select(keys, outputs)
 * </pre>
 */
final class SortInBuckets extends PhysicalRule<ShuffledSort> {
  /**
   * These take batches of any rows. Others expect one for each key, as Hive's reducer gives. For a
   * LIMIT, Hive sends only the first rows.
   */
  private static final Set<OperatorType> INDIFFERENT =
      EnumSet.of(
          OperatorType.SELECT, OperatorType.FILTER, OperatorType.FILESINK, OperatorType.REDUCESINK);

  SortInBuckets() {
    super(Registry.OPERATOR_FAMILY, "Sorts and distributes rows by batches, into the same files");
  }

  @Override
  public Optional<ShuffledSort> match(Vertex vertex) {
    return Stream.of(EdgeType.SIMPLE_EDGE, EdgeType.CUSTOM_SIMPLE_EDGE)
        .map(edge -> Shuffle.into(vertex, edge))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .filter(shuffle -> shuffle.feeds.size() == 1 && !shuffle.reducer.getNeedsTagging())
        .findFirst()
        .flatMap(ShuffledSort::of)
        .filter(it -> vertex.operators().stream().allMatch(SortInBuckets::isIndifferent));
  }

  /**
   * A write gathers its column statistics in the reducer: by a total if there is one reducer, and
   * by a grouping if it is distributed by its partition columns. Our sort takes -0.0 and 0.0 for a
   * tie, which would cut their groups into pieces.
   */
  private static boolean isIndifferent(Operator<?> operator) {
    if (!(operator instanceof GroupByOperator)) {
      return INDIFFERENT.contains(operator.getType());
    }
    GroupByOperator grouping = (GroupByOperator) operator;
    return grouping.getConf().getMode() == GroupByDesc.Mode.HASH
        || SortReliance.isTotal(grouping)
        || (SortReliance.comparesNeighbours(grouping)
            && grouping.getConf().getKeys().stream()
                .noneMatch(key -> Codec.isDouble(key.getTypeInfo())));
  }

  @Override
  public Verdict correct(ShuffledSort shape) {
    Vertex vertex = shape.shuffle.vertex;
    return vertex
        .admitsOwnOperators()
        .and(shape::hasKnownTypes, "a key or a column has a type that the operators lack")
        .and(
            () ->
                shape.shuffle.sinks().stream().allMatch(it -> isEmpty(it.getConf().getBucketCols()))
                    && vertex.operators().stream()
                        .filter(FileSinkOperator.class::isInstance)
                        .allMatch(it -> SortReliance.isPlain(((FileSinkOperator) it).getConf())),
            "the shuffle serves the buckets of a table, a storage handler or an update");
  }

  private static boolean isEmpty(@Nullable List<ExprNodeDesc> columns) {
    return columns == null || columns.isEmpty();
  }

  @Override
  public Verdict pays(ShuffledSort shape) {
    return Verdict.require(
        OwnOperator.isMany(shape.shuffle.feeds.get(0).rows()), "few rows are shuffled");
  }

  @Override
  public void apply(ShuffledSort shape, Vertex vertex) {
    shape.replace();
  }
}
