package org.apache.tez.dag.history.logging.impl;

import io.propolis.sandbox.tez.TaskClock;

/**
 * Stands in for Tez's class of this name, which local mode uses whatever the settings say, and
 * which writes a file in the background. If Tez's jar comes first on the classpath, only the times
 * of tasks are lost.
 */
public final class SimpleHistoryLoggingService extends TaskClock {}
