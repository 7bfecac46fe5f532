package io.propolis.exec.operator;

import io.propolis.exec.group.Sender;
import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.IConfigureJobConf;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.mapred.JobConf;

/** Runs a {@link Sender}. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class PartialAggregateOperator extends SendingOperator<GroupingDesc.Partial>
    implements IConfigureJobConf {
  /** For Kryo. */
  PartialAggregateOperator() {}

  public PartialAggregateOperator(CompilationOpContext context, GroupingDesc.Partial desc) {
    super(context, desc);
  }

  @Override
  BatchSender newSender(Chunk.Sink sink) throws HiveException {
    return new Sender(conf.grouping, maxBytes(), sink);
  }

  /** Has Hive start a task even for an empty table, which still has a grand total. */
  @Override
  public void configureJobConf(JobConf job) {
    if (conf.grouping.total().isPresent()) {
      job.setBoolean(Utilities.ENSURE_OPERATORS_EXECUTED, true);
    }
  }

  @Override
  public OperatorType getType() {
    return OperatorType.GROUPBY;
  }

  @Override
  public String getName() {
    return "PARTIALAGG";
  }
}
