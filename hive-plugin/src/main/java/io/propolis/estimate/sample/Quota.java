package io.propolis.estimate.sample;

/** A quota of bytes, files or expressions that one statement may use for sampling. */
final class Quota {
  private final String name;
  private final long limit;
  private long spent;

  /** Takes what a refusal calls it. */
  Quota(String name, long limit) {
    this.name = name;
    this.limit = limit;
  }

  /** Pays beforehand. After one refusal, nothing is left. */
  void spend(long amount) throws Unavailable {
    Worker.stopIfAbandoned();
    spent += amount;
    if (amount > 0 && spent > limit) {
      throw new Unavailable("the statement's budget of " + name + " is spent");
    }
  }

  /** Returns whether an optional expense would leave at least as much for the other tables. */
  boolean canSpare(long amount) {
    return amount == 0 || 2 * amount <= limit - spent;
  }

  long spent() {
    return spent;
  }

  /** Returns what is left, for another thread to spend. */
  Quota rest() {
    return new Quota(name, limit - spent);
  }
}
