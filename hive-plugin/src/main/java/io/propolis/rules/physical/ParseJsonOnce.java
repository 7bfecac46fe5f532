package io.propolis.rules.physical;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;

/**
 * Has the {@code get_json_object} calls on one document share its parse.
 *
 * <p>Each call is an instance of the function, which remembers the last 16 documents that it has
 * parsed. The rule gives the calls one instance, and runs the vertex in row mode, where they see a
 * row one after the other and not a batch of 1,024 each. Every call still runs Hive's own function
 * on its own path, so NULLs, malformed documents and nested paths give what they gave.
 *
 * <p>{@code json_tuple} would parse once too, but it catches whatever the operators after it throw,
 * and then hands them a row of NULLs. A failed constraint or write would become a wrong row.
 */
final class ParseJsonOnce extends PhysicalRule<JsonCalls> {
  /** Row mode costs each row of a vertex about this part of one parse. */
  private static final double ROW_MODE = 0.25;

  ParseJsonOnce() {
    super(PhysicalRules.FAMILY, "Has the get_json_object calls on one document share its parse");
  }

  @Override
  public Optional<JsonCalls> match(Vertex vertex) {
    return Optional.of(new JsonCalls(vertex)).filter(JsonCalls::repeatParses);
  }

  @Override
  public Verdict correct(JsonCalls calls) {
    return calls.vertex.keepsRowsInRowMode();
  }

  @Override
  public Verdict pays(JsonCalls calls) {
    List<Operator<?>> operators = calls.vertex.operators();
    if (!calls.vertex.mayBeVectorized()) {
      return Verdict.yes();
    }
    double rows = operators.stream().mapToDouble(JsonCalls::rowsOutOf).max().orElse(0);
    return Verdict.require(
            operators.stream().noneMatch(PTFOperator.class::isInstance),
            "a window could be slower in row mode")
        .and(() -> calls.parsesSaved() >= ROW_MODE * rows, "few rows of the vertex are parsed");
  }

  @Override
  public void apply(JsonCalls calls, Vertex vertex) {
    calls.shareInstances();
    vertex.runInRowMode();
  }
}
