package io.propolis.sandbox.fuzz;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;

/**
 * What a run is to do.
 *
 * @param queries how many to execute
 * @param writePercent how many of a hundred of them are to be writes
 * @param checks without {@link Check#FAULTS}, statements are only planned
 * @param hunt whether to test Hive against DuckDB, in place of the rules against Hive
 * @param quick whether to skip stock Hive where DuckDB confirms the plugin's rows
 * @param mostFaults the number of the plugin's faults at which the run ends early
 * @param output an existing folder for the findings
 */
record FuzzOptions(
    long seed,
    int queries,
    int writePercent,
    Set<Check> checks,
    Duration timeLimit,
    boolean hunt,
    boolean quick,
    int shrinkAttempts,
    int mostFaults,
    Path output) {}
