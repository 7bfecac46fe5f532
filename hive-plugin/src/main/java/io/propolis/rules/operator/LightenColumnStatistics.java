package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;

/**
 * Gives the aggregates that gather column statistics their inputs more cheaply. Hive counts the
 * characters of each string twice, tests a boolean through its adaptor, and makes a {@code
 * BigDecimal} of each decimal. Its own aggregates still run, and on the same values, so the
 * statistics and their sketches stay the same to the bit.
 */
final class LightenColumnStatistics extends PhysicalRule<Gathering> {
  /** With fewer values to compute, shipping and loading our classes costs more than it saves. */
  private static final double MIN_VALUES = 2_000_000;

  LightenColumnStatistics() {
    super(
        Registry.OPERATOR_FAMILY, "Gathers the same column statistics with less work for each row");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  @Override
  public Optional<Gathering> match(Vertex vertex) {
    return matchAll(vertex).stream().findFirst();
  }

  @Override
  public List<Gathering> matchAll(Vertex vertex) {
    return vertex.operators().stream()
        .filter(it -> it instanceof VectorGroupByOperator && it.getNumParent() == 1)
        .map(it -> new Gathering(vertex, (VectorGroupByOperator) it))
        .filter(it -> !it.lighter.isEmpty())
        .collect(Collectors.toList());
  }

  @Override
  public Verdict correct(Gathering shape) {
    return shape.vertex.admitsOwnOperators();
  }

  @Override
  public Verdict pays(Gathering shape) {
    double rows = (double) Feed.rowsOf(shape.grouping.getParentOperators().get(0));
    return Verdict.require(rows * shape.lighter.size() >= MIN_VALUES, "there are few values");
  }

  @Override
  public void apply(Gathering shape, Vertex vertex) {
    vertex.shipOwnClasses();
    shape.lighter.forEach((position, aggregate) -> shape.aggregates[position] = aggregate);
  }
}
