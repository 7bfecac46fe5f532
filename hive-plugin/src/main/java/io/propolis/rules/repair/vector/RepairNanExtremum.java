package io.propolis.rules.repair.vector;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.ValueRepair;
import io.propolis.api.Vertex;
import io.propolis.exec.repair.NanExtremum;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;

/**
 * Has the vectorized {@code min} and {@code max} take NaN for the greatest value, as row mode does.
 * Hive's compare with Java's operators, so that they give NaN if it comes first, and else never.
 * Hive's operator stays, and gets {@link NanExtremum} in their place.
 */
public final class RepairNanExtremum extends PhysicalRule<VectorGroupByDesc>
    implements ValueRepair {
  /** Creates the rule. */
  public RepairNanExtremum() {
    super(Registry.REPAIR_FAMILY, "Takes NaN for the greatest value in vectorized min and max");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  @Override
  public Optional<VectorGroupByDesc> match(Vertex vertex) {
    return matchAll(vertex).stream().findFirst();
  }

  @Override
  public List<VectorGroupByDesc> matchAll(Vertex vertex) {
    return vertex.operators().stream()
        .filter(it -> it instanceof VectorGroupByOperator && vertex.admitsOwnOperators().holds())
        .map(it -> (VectorGroupByDesc) ((VectorGroupByOperator) it).getVectorDesc())
        .filter(it -> Stream.of(it.getVecAggrDescs()).anyMatch(RepairNanExtremum::missesNan))
        .filter(it -> Stream.of(it.getVecAggrDescs()).noneMatch(RepairNanExtremum::isStatistic))
        .collect(Collectors.toList());
  }

  private static boolean missesNan(VectorAggregationDesc function) {
    return function.getVecAggrClass().getSimpleName().matches("VectorUDAFM(in|ax)Double");
  }

  /** The bounds that Hive gathers beside a write are better off without NaN. */
  private static boolean isStatistic(VectorAggregationDesc function) {
    return function.getAggregationName().startsWith("compute_bit_vector");
  }

  @Override
  @SuppressWarnings("deprecation") // Hive 4.0 has no builder.
  public void apply(VectorGroupByDesc grouping, Vertex vertex) {
    vertex.shipOwnClasses();
    // The operator shares this array.
    Arrays.asList(grouping.getVecAggrDescs())
        .replaceAll(
            it ->
                missesNan(it)
                    ? new VectorAggregationDesc(
                        it.getAggregationName(),
                        it.getEvaluator(),
                        it.getUdafEvaluatorMode(),
                        it.getInputTypeInfo(),
                        it.getInputColVectorType(),
                        it.getInputExpression(),
                        it.getOutputTypeInfo(),
                        it.getOutputColVectorType(),
                        NanExtremum.class)
                    : it);
  }
}
