package io.propolis.exec.operator;

import io.propolis.exec.join.JoinSender;
import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/** Runs a {@link JoinSender}. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class JoinInputOperator extends SendingOperator<JoiningDesc.Input> {
  /** For Kryo. */
  JoinInputOperator() {}

  public JoinInputOperator(CompilationOpContext context, JoiningDesc.Input desc) {
    super(context, desc);
  }

  @Override
  BatchSender newSender(Chunk.Sink sink) throws HiveException {
    int buckets = isLocal() ? 1 : conf.joining.buckets;
    return new JoinSender(conf.joining, conf.side, buckets, maxBytes(), sink);
  }

  @Override
  public OperatorType getType() {
    return OperatorType.HASHTABLESINK;
  }

  @Override
  public String getName() {
    return "JOININPUT";
  }
}
