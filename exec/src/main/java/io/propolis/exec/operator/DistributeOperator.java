package io.propolis.exec.operator;

import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.sort.Distributor;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** Runs a {@link Distributor}. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class DistributeOperator extends SendingOperator<SortingDesc.Input> {
  /** For Kryo. */
  DistributeOperator() {}

  public DistributeOperator(CompilationOpContext context, SortingDesc.Input desc) {
    super(context, desc);
  }

  @Override
  BatchSender newSender(Chunk.Sink sink) {
    return new Distributor(conf.rows, conf.distribution, maxBytes(), sink);
  }

  @Override
  public OperatorType getType() {
    return OperatorType.FORWARD;
  }

  @Override
  public String getName() {
    return "DISTRIBUTE";
  }
}
