package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.operator.HashJoinOperator;
import io.propolis.exec.operator.JoiningDesc;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.CommonMergeJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/**
 * Runs a shuffle join on the bucketed shuffle, with a hash table for each bucket.
 *
 * <pre>
 * MergeJoin                          HashJoin
 *   ReduceSink(sorted by keys)         ReduceSink(chunks, sorted by bucket)
 *   ReduceSink(sorted by keys)           JoinInput
 *                                          Select(keys, outputs)
 *                                      the same for the other input
 * </pre>
 *
 * <p>Hive sorts both inputs and merges them in row mode, which also keeps the rest of the reducer
 * in row mode. Keys match as in that merge: -0.0 equals 0.0, and an array or struct with a NULL in
 * it matches only under {@code <=>}. The rows come in another order and on other reducers, so the
 * rule declines where anything relies on either.
 */
final class JoinInBuckets extends PhysicalRule<JoinInBuckets.Shape> {
  static final class Shape {
    final Shuffle shuffle;
    final HiveJoin join;

    Shape(Shuffle shuffle, HiveJoin join) {
      this.shuffle = shuffle;
      this.join = join;
    }
  }

  JoinInBuckets() {
    super(Registry.OPERATOR_FAMILY, "Joins by hashing, after a shuffle that sorts no rows");
  }

  @Override
  public Optional<Shape> match(Vertex vertex) {
    return Shuffle.into(vertex)
        .filter(
            it ->
                it.feeds.size() == 2 && it.reducer.getReducer() instanceof CommonMergeJoinOperator)
        .flatMap(
            shuffle ->
                HiveJoin.of(vertex, (CommonMergeJoinOperator) shuffle.reducer.getReducer())
                    .filter(
                        join -> add(join, shuffle, 0) && add(join, shuffle, 1) && join.complete())
                    .map(join -> new Shape(shuffle, join)));
  }

  private static boolean add(HiveJoin join, Shuffle shuffle, int side) {
    return join.addSent(
        side,
        shuffle.feeds.get(side),
        sink -> {
          Function<String, Optional<ExprNodeDesc>> sent = name -> Lineage.sentAs(name, sink);
          return Lineage.inline(join.outputsOf(side), sent)
              .flatMap(
                  outputs ->
                      Lineage.inline(join.guardsOf(side), sent)
                          .map(guards -> new JoinSource(sink.getKeyCols(), outputs, guards)));
        });
  }

  @Override
  public Verdict correct(Shape shape) {
    return shape.join.isReplaceable().and(() -> SortReliance.isUnmerged(shape.join.vertex));
  }

  @Override
  public Verdict pays(Shape shape) {
    return Feed.hasManyRows(shape.join.vertex);
  }

  @Override
  public void apply(Shape shape, Vertex vertex) {
    Shuffle shuffle = shape.shuffle;
    HiveJoin join = shape.join;
    join.joining.buckets =
        shuffle.buckets(Math.min(shuffle.feeds.get(0).rows(), shuffle.feeds.get(1).rows()));
    join.replaceSinks();
    // Hive reads the input of tag 0, and waits for the other.
    JoiningDesc.Shuffled desc = join.describe(new JoiningDesc.Shuffled(), 0);
    Operator<SelectDesc> placeholder =
        Splice.replaceReducer(
            shuffle, new HashJoinOperator(join.operator.getCompilationOpContext(), desc));
    join.addResidual(shuffle.reducer, placeholder);
    shuffle.unwrap();
  }
}
