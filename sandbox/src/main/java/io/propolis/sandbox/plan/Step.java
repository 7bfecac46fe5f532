package io.propolis.sandbox.plan;

import io.propolis.sandbox.check.Expectations;
import io.propolis.sandbox.script.Statement;
import java.util.List;

/**
 * One statement of a plan file: a case if it has directives, and else a step of the setup.
 *
 * @param estimates whether it is to show its estimates
 * @param end the number of the file's lines up to the statement's end
 * @param golden the lines that follow it, from {@code ----} to the next blank one
 */
public record Step(
    Statement statement, Expectations expected, boolean estimates, int end, List<String> golden) {
  public boolean isCase() {
    return estimates || expected.concernRules();
  }
}
