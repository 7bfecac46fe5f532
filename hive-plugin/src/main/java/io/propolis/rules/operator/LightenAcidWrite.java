package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.operator.AcidSinkOperator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorFileSinkOperator;
import org.apache.hadoop.hive.ql.io.AcidUtils;

/**
 * Saves a write to a transactional table from finding out, for each row, what kind of table that
 * is. Hive's own code still writes the rows.
 */
final class LightenAcidWrite extends PhysicalRule<LightenAcidWrite.Shape> {
  static final class Shape {
    final Vertex vertex;
    final List<VectorFileSinkOperator> sinks;

    Shape(Vertex vertex, List<VectorFileSinkOperator> sinks) {
      this.vertex = vertex;
      this.sinks = sinks;
    }
  }

  LightenAcidWrite() {
    super(Registry.OPERATOR_FAMILY, "Reads a transactional table's properties once for a write");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  @Override
  public Optional<Shape> match(Vertex vertex) {
    List<VectorFileSinkOperator> sinks =
        vertex.operators().stream()
            .filter(it -> it.getClass() == VectorFileSinkOperator.class && it.getNumParent() == 1)
            .map(VectorFileSinkOperator.class::cast)
            .filter(it -> it.getConf().getWriteType() != AcidUtils.Operation.NOT_ACID)
            .collect(Collectors.toList());
    return sinks.isEmpty() ? Optional.empty() : Optional.of(new Shape(vertex, sinks));
  }

  @Override
  public Verdict correct(Shape shape) {
    return shape.vertex.admitsOwnOperators();
  }

  @Override
  public Verdict pays(Shape shape) {
    return Feed.hasManyRows(shape.vertex);
  }

  @Override
  public void apply(Shape shape, Vertex vertex) {
    vertex.shipOwnClasses();
    for (VectorFileSinkOperator sink : shape.sinks) {
      Operator<?> parent = sink.getParentOperators().get(0);
      Operator<?> own = new AcidSinkOperator(sink);
      parent.replaceChild(sink, own);
      own.getParentOperators().add(parent);
    }
  }
}
