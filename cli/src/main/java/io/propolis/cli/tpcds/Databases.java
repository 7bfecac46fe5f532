package io.propolis.cli.tpcds;

import io.propolis.sandbox.hive.EmbeddedSession;

/** Switches a session to a benchmark's database. */
final class Databases {
  private Databases() {}

  /** Returns whether the database is new, and has yet to get its tables. */
  static boolean enter(EmbeddedSession session, String database) {
    boolean exists = session.execute("SHOW DATABASES").lines().contains(database);
    session.execute("CREATE DATABASE IF NOT EXISTS " + database);
    session.execute("USE " + database);
    return !exists;
  }
}
