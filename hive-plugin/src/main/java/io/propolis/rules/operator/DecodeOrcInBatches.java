package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.OwnOperator;
import io.propolis.exec.orc.BatchOrcInputFormat;
import io.propolis.exec.orc.Decoders;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;

/**
 * Gives a vectorized scan of ORC our decoders of numbers, dates and text. ORC's own go through
 * several calls for each value, which is about half of the time of a simple query's tasks. Ours
 * fill the same vectors with the same values.
 *
 * <p>It follows Hive's vectorizer, which takes an ACID table only in Hive's own format.
 */
final class DecodeOrcInBatches extends PhysicalRule<Vertex> {
  DecodeOrcInBatches() {
    super(Registry.OPERATOR_FAMILY, "Decodes ORC's numbers, dates and text a batch at a time");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  private static List<PartitionDesc> partitionsOf(Vertex vertex) {
    return ((MapWork) vertex.work())
        .getPathToPartitionInfo().values().stream()
            .filter(part -> OrcInputFormat.class.equals(part.getInputFileFormatClass()))
            .collect(Collectors.toList());
  }

  @Override
  public Optional<Vertex> match(Vertex vertex) {
    return Optional.of(vertex)
        .filter(it -> it.work() instanceof MapWork && it.work().getVectorMode())
        .filter(it -> ((MapWork) it.work()).getUseVectorizedInputFileFormat())
        .filter(it -> !partitionsOf(it).isEmpty());
  }

  @Override
  public Verdict correct(Vertex vertex) {
    return vertex.admitsOwnOperators().and(Decoders::fit, "this version of ORC is unknown");
  }

  @Override
  public Verdict pays(Vertex vertex) {
    return Verdict.require(
        vertex.work().getAllRootOperators().stream().anyMatch(OwnOperator::isLargeScan),
        "its table has few rows");
  }

  @Override
  public void apply(Vertex shape, Vertex vertex) {
    vertex.shipOwnClasses();
    partitionsOf(vertex).forEach(it -> it.setInputFileFormatClass(BatchOrcInputFormat.class));
  }
}
