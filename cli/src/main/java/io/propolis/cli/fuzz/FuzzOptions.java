package io.propolis.cli.fuzz;

import io.propolis.cli.fuzz.generate.Shape;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * What a run is to do.
 *
 * @param queries how many to execute
 * @param writePercent how many of a hundred of them are to be writes
 * @param checks without {@link Check#FAULTS}, statements are only planned
 * @param shapes the kinds of query to draw from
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
    List<Shape> shapes,
    Duration timeLimit,
    boolean hunt,
    boolean quick,
    int shrinkAttempts,
    int mostFaults,
    Path output) {}
