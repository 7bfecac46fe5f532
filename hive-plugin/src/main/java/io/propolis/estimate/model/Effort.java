package io.propolis.estimate.model;

/** How much of what statistics can estimate is worth checking on a sample of a table. */
public enum Effort {
  /** The sample answers only what statistics cannot. */
  GAPS,
  /** It also shows how common a value is, since statistics take all values for equally common. */
  SKEW,
  /** It answers all that it can. */
  ALL
}
