package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import java.util.Optional;

/**
 * Runs a window on the bucketed shuffle. The reducer sorts one bucket at a time.
 *
 * <pre>
 * PTF                                Window
 *   Select                             ReduceSink(chunks, sorted by bucket)
 *     ReduceSink(sorted by keys)         WindowInput
 *                                          Select(keys, arguments, outputs)
 * </pre>
 *
 * <p>Hive's vectorized window gets one batch for each key, and its row operator goes through many
 * frames again for each row. The rows of a partition still come out together and in the window's
 * order. The partitions come in another order and on other reducers, so the rule declines where
 * anything relies on either.
 */
final class WindowInBuckets extends PhysicalRule<ShuffledWindow> {
  WindowInBuckets() {
    super(Registry.OPERATOR_FAMILY, "Computes windows in linear time, on buckets that it sorts");
  }

  @Override
  public Optional<ShuffledWindow> match(Vertex vertex) {
    return Shuffle.into(vertex)
        .filter(shuffle -> shuffle.feeds.size() == 1 && !shuffle.reducer.getNeedsTagging())
        .flatMap(ShuffledWindow::of);
  }

  @Override
  public Verdict correct(ShuffledWindow shape) {
    return shape
        .shuffle
        .vertex
        .admitsOwnOperators()
        .and(() -> shape.hasKnownCalls, "the operator lacks one of the functions or frames")
        .and(shape::hasKnownTypes, "a key or a column has a type that the operators lack")
        .and(shape::isMovable, "a key or an argument depends on where it is computed")
        .and(() -> new SortReliance(shape.shuffle, shape.window, shape.routeNames()).isAbsent());
  }

  @Override
  public Verdict pays(ShuffledWindow shape) {
    return Feed.hasManyRows(shape.shuffle.vertex);
  }

  @Override
  public void apply(ShuffledWindow shape, Vertex vertex) {
    shape.replace();
  }
}
