/**
 * One statement, from the start of its compilation to its second try.
 *
 * <p>Propolis joins a statement at these moments, in this order:
 *
 * <ul>
 *   <li>{@code Driver.compile} starts: {@link io.propolis.hive.statement.Compilation} binds a
 *       {@code Statement} to the thread, and {@code CacheKey} extends the results cache's key.
 *   <li>{@code CalcitePlanner.logicalPlan} runs: {@code Planning} runs the passes between Hive's
 *       phases. A query with masks is planned twice, and only the second time counts.
 *   <li>It ends with a changed plan: {@code FinalPlan} restores stock Hive's column names,
 *       directories and privileges.
 *   <li>Hive compiles for Tez: the graph family and {@code BoundHashTables} steer its joins, and
 *       {@code SharedJoins} its shared work.
 *   <li>Hive vectorizes: {@code PhysicalPhase} runs the physical rules, plants our operators, and
 *       applies the {@code ModeCheck}.
 *   <li>{@code Driver.compile} ends: a rejected plan is compiled again without rewrites. Then
 *       EXPLAIN, the log and the metrics get their report.
 *   <li>{@code Driver.run}: {@code VertexManagers} edits the DAG, {@code Retry} handles a failed
 *       vertex, and {@code RunLog} logs the times.
 * </ul>
 */
package io.propolis.hive.statement;
