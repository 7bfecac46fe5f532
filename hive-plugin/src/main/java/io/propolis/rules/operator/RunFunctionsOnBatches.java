package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.function.Shortcuts;
import java.util.Optional;

/**
 * Computes the costly functions of JSON, text and times straight from a batch's bytes.
 *
 * <pre>
 * VectorUDFAdaptor(f(a))  =&gt;  ShortcutExpression(f(a), or else VectorUDFAdaptor)
 * </pre>
 *
 * <p>Hive's adaptor makes objects of each operand, and its functions parse a document once for each
 * path, and a time with a general parser. A shortcut takes only the rows whose result is plain, and
 * gives the others to the expression that Hive has built. No call changes its mode or meets other
 * rows, so malformed input and errors stay as they are.
 */
final class RunFunctionsOnBatches extends PhysicalRule<Vertex> {
  RunFunctionsOnBatches() {
    super(
        Registry.OPERATOR_FAMILY,
        "Computes functions of JSON, text and times on batches, with one parse of a document");
  }

  @Override
  public Optional<Vertex> match(Vertex vertex) {
    Shortcuts shortcuts = new Shortcuts(vertex.conf());
    return Optional.of(vertex)
        .filter(it -> it.mayBeVectorized() && it.calls().stream().anyMatch(shortcuts::covers));
  }

  @Override
  public Verdict correct(Vertex vertex) {
    return vertex.admitsOwnOperators();
  }

  @Override
  public Verdict pays(Vertex vertex) {
    return Feed.hasManyRows(vertex);
  }

  @Override
  public void apply(Vertex shape, Vertex vertex) {
    vertex.shipOwnClasses();
    vertex.reviseCalls(new Shortcuts(vertex.conf())::revise);
  }
}
