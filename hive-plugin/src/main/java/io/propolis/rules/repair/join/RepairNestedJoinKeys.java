package io.propolis.rules.repair.join;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OwnOperator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/**
 * Keeps a map join from matching arrays or structs that hold a NULL. By the standard they are not
 * known to be equal, and Hive's merge join does not match them. Hive's hash joins compare their
 * bytes, so ours takes their place.
 */
public final class RepairNestedJoinKeys extends PhysicalRule<Vertex> implements Repair {
  /** Creates the rule. */
  public RepairNestedJoinKeys() {
    super(Registry.REPAIR_FAMILY, "Keeps a map join from matching NULLs inside arrays and structs");
  }

  @Override
  public boolean followsRewrites() {
    return true;
  }

  @Override
  public Optional<Vertex> match(Vertex vertex) {
    boolean hasNestedKey =
        vertex.operators().stream()
            .filter(MapJoinOperator.class::isInstance)
            .anyMatch(it -> hasNestedKey(((MapJoinOperator) it).getConf()));
    return hasNestedKey ? Optional.of(vertex) : Optional.empty();
  }

  private static boolean hasNestedKey(MapJoinDesc join) {
    List<ExprNodeDesc> keys = Objects.requireNonNull(join.getKeys().get((byte) 0));
    boolean[] nullSafe = join.getNullSafes();
    return IntStream.range(0, keys.size())
        .filter(i -> nullSafe == null || !nullSafe[i])
        .anyMatch(i -> !(keys.get(i).getTypeInfo() instanceof PrimitiveTypeInfo));
  }

  @Override
  public Verdict correct(Vertex vertex) {
    return Verdict.require(
        vertex.replacementBy(OwnOperator.MAP_JOIN).isPresent(), "our map join cannot run here");
  }

  @Override
  public void apply(Vertex shape, Vertex vertex) {
    vertex.replacementBy(OwnOperator.MAP_JOIN).ifPresent(Runnable::run);
  }
}
