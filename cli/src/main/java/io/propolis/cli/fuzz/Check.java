package io.propolis.cli.fuzz;

/** What a run must show in order to pass. */
enum Check {
  /** No executed statement shows a fault of the plugin. */
  FAULTS,
  /** Every rule under test changes some plan. */
  FIRING
}
