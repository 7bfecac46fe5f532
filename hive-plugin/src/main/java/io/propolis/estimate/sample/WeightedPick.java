package io.propolis.estimate.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** One of many things, and the fraction of the whole that it stands for. */
final class WeightedPick<T> {
  final T item;
  final double fraction;

  WeightedPick(T item, double fraction) {
    this.item = item;
    this.fraction = fraction;
  }

  static <T> List<T> items(List<WeightedPick<T>> shares) {
    return shares.stream().map(share -> share.item).collect(Collectors.toList());
  }

  /**
   * Picks at most so many, at even steps through their weights, so that each range of a sorted
   * table is met. The fractions add up to 1.
   */
  static <T> List<WeightedPick<T>> pick(List<T> items, ToDoubleFunction<T> weight, int most) {
    double total = items.stream().mapToDouble(weight).sum();
    List<WeightedPick<T>> picked = new ArrayList<>();
    double passed = 0;
    long steps = 0;
    for (T item : items) {
      passed += weight.applyAsDouble(item);
      long reached = Math.round(most * passed / total);
      double fraction =
          items.size() <= most
              ? weight.applyAsDouble(item) / total
              : (double) (reached - steps) / most;
      if (fraction > 0) {
        picked.add(new WeightedPick<>(item, fraction));
      }
      steps = reached;
    }
    return picked;
  }
}
