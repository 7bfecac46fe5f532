package io.propolis.cli.bench;

import io.propolis.cli.measure.Figures;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One contender against stock Hive, over those of a group's queries for which both have a time. */
record Total(String group, Contender contender, List<Result> results) {
  static Stream<Total> of(String group, List<Result> results) {
    return Stream.of(Contender.values())
        .filter(contender -> contender != Contender.STOCK)
        .map(
            rival ->
                new Total(
                    group,
                    rival,
                    results.stream().filter(each -> Double.isFinite(each.speedUp(rival))).toList()))
        .filter(total -> !total.results().isEmpty());
  }

  double sum(Contender whose, ToDoubleFunction<Cost> figure) {
    return results.stream().mapToDouble(result -> result.figure(whose, figure)).sum();
  }

  /** Stock's sum over the contender's. */
  double saving(ToDoubleFunction<Cost> figure) {
    return sum(Contender.STOCK, figure) / sum(contender, figure);
  }

  double geometricMean() {
    return Figures.geometricMean(speedUps());
  }

  double worst() {
    return speedUps().min().orElseThrow();
  }

  private DoubleStream speedUps() {
    return results.stream().mapToDouble(result -> result.speedUp(contender));
  }
}
