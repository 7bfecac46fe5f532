package io.propolis.report;

import io.propolis.api.Repair;
import java.util.Objects;

/** How often one rule or guard changed the plan. */
final class Firings {
  final String rule;
  final boolean repair;
  final String ticket;
  final int count;

  private Firings(String rule, boolean repair, String ticket, int count) {
    this.rule = rule;
    this.repair = repair;
    this.ticket = ticket;
    this.count = count;
  }

  static Firings once(String name, Object rule) {
    boolean repair = rule instanceof Repair;
    return new Firings(
        name, repair, repair ? Objects.toString(((Repair) rule).ticket(), "") : "", 1);
  }

  Firings plus(Firings more) {
    return new Firings(rule, repair, ticket, count + more.count);
  }
}
