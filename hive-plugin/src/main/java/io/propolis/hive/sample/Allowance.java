package io.propolis.hive.sample;

/** So much of one resource. */
final class Allowance {
  private final String name;
  private final long limit;
  private long spent;

  /** Takes what a refusal calls it. */
  Allowance(String name, long limit) {
    this.name = name;
    this.limit = limit;
  }

  /** Pays beforehand. After one refusal, nothing is left. */
  void spend(long amount) throws Unavailable {
    spent += amount;
    if (amount > 0 && spent > limit) {
      throw new Unavailable("the statement's budget of " + name + " is spent");
    }
  }

  long spent() {
    return spent;
  }

  /** Returns what is left, for another thread to spend. */
  Allowance rest() {
    return new Allowance(name, limit - spent);
  }
}
