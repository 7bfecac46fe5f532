package io.propolis.cli.fuzz.generate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The fuzzer's only source of chance, so that a seed repeats a run. */
public final class Dice {
  private final Random random;

  public Dice(long seed) {
    random = new Random(seed);
  }

  public boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  /** Returns a number from low to high, both included. */
  public int between(int low, int high) {
    return low + random.nextInt(high - low + 1);
  }

  public <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @SafeVarargs
  public final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Builds one of the alternatives, and only that one. */
  @SafeVarargs
  public final <T> T either(Supplier<T>... alternatives) {
    return alternatives[random.nextInt(alternatives.length)].get();
  }

  /** Picks with a strong lean toward the first choices. */
  public <T> T early(List<T> choices) {
    for (T choice : choices) {
      if (percent(45)) {
        return choice;
      }
    }
    return pick(choices);
  }

  /** Picks in proportion to weights, of which at least one is positive. */
  public <T> T weighted(List<T> choices, ToDoubleFunction<T> weight) {
    double remaining = random.nextDouble() * choices.stream().mapToDouble(weight).sum();
    for (T choice : choices) {
      remaining -= weight.applyAsDouble(choice);
      if (remaining < 0) {
        return choice;
      }
    }
    return choices.get(choices.size() - 1);
  }

  /** Returns up to that many different choices, in random order. */
  public <T> List<T> sample(List<T> choices, int count) {
    List<T> shuffled = new ArrayList<>(choices);
    Collections.shuffle(shuffled, random);
    return List.copyOf(shuffled.subList(0, Math.min(count, shuffled.size())));
  }

  /** Builds from low to high things. */
  public <T> List<T> several(int low, int high, Supplier<T> builder) {
    return Stream.generate(builder).limit(between(low, high)).toList();
  }
}
