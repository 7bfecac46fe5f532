package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.column.Codec;
import java.util.Optional;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;

/**
 * Runs a GROUP BY on the bucketed shuffle, with hash tables on both sides of it.
 *
 * <pre>
 * GroupBy(mergepartial)            HashAggregate
 *   ReduceSink(sorted by keys)       ReduceSink(chunks, sorted by bucket)
 *     GroupBy(hash)                    PartialAggregate
 *                                        Select(keys, arguments)
 * </pre>
 *
 * <p>Hive serializes and sorts each group, and gives its reducer one batch for each. Our operators
 * move a thousand rows at a time. The groups are the same, in another order and on other reducers,
 * so the rule declines where anything relies on either. A group's rows reach its aggregates in the
 * order in which each task read them, which {@code collect_list} shows.
 */
final class AggregateInBuckets extends PhysicalRule<ShuffledGrouping> {
  AggregateInBuckets() {
    super(
        Registry.OPERATOR_FAMILY,
        "Groups by hashing on both sides of a shuffle that sorts no rows");
  }

  /** Without keys and DISTINCT, each task sends one row. Column statistics have few groups too. */
  @Override
  public Optional<ShuffledGrouping> match(Vertex vertex) {
    return Shuffle.into(vertex)
        .filter(shuffle -> shuffle.feeds.size() == 1 && !shuffle.reducer.getNeedsTagging())
        .flatMap(ShuffledGrouping::of)
        .filter(
            found -> {
              GroupingSource source = found.sources.get(0);
              return (!source.keys.isEmpty()
                      || source.aggregates.stream().anyMatch(AggregationDesc::getDistinct))
                  && source.aggregates.stream()
                      .noneMatch(it -> it.getGenericUDAFName().startsWith("compute_bit_vector"));
            });
  }

  @Override
  public Verdict correct(ShuffledGrouping shape) {
    Vertex vertex = shape.shuffle.vertex;
    GroupingSource source = shape.sources.get(0);
    return vertex
        .admitsOwnOperators()
        .and(
            () -> hasKnownTypes(source, shape),
            "a key or an argument has a type that the operators lack")
        .and(() -> new SortReliance(shape.shuffle, shape.last, shape.routeNames()).isAbsent())
        // Hive gives such an aggregate the NULL of the subtotal.
        .and(() -> !source.readsBlankedKey, "a DISTINCT aggregate reads a key of the grouping sets")
        .and(
            () -> !vertex.conf().getBoolean("hive.optimize.metadataonly", false),
            "Hive may answer from the list of partitions");
  }

  private static boolean hasKnownTypes(GroupingSource source, ShuffledGrouping shape) {
    return source.keys.stream().allMatch(key -> Codec.supports(key.getTypeInfo(), true))
        && source.aggregates.stream()
            .allMatch(
                function ->
                    function.getParameters().stream()
                        .allMatch(it -> Codec.supports(it.getTypeInfo(), function.getDistinct())))
        && shape.last.getSchema().getSignature().stream()
            .allMatch(column -> Codec.supports(column.getType(), false));
  }

  /** Goes by the tables, since the operators lose little where few rows are left of them. */
  @Override
  public Verdict pays(ShuffledGrouping shape) {
    return Feed.hasManyRows(shape.shuffle.vertex);
  }

  @Override
  public void apply(ShuffledGrouping shape, Vertex vertex) {
    shape.replace();
  }
}
