package io.propolis.exec.operator;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.group.Grouping;
import io.propolis.exec.group.Receiver;
import io.propolis.exec.shuffle.BucketReceiver;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Receiver}. */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class HashAggregateOperator extends ReceivingOperator<GroupingDesc.Final> {
  /** For Kryo. */
  HashAggregateOperator() {}

  public HashAggregateOperator(CompilationOpContext context, GroupingDesc.Final desc) {
    super(context, desc);
  }

  @Override
  BucketReceiver newReceiver(@Nullable String directories, LaneSink output) throws HiveException {
    return new Receiver(conf.grouping, maxBytes(), directories, withoutUnreadKey(output));
  }

  /** Leaves out the id of the grouping set, which is the last key and one lane, if it is unread. */
  private LaneSink withoutUnreadKey(LaneSink output) {
    Grouping grouping = conf.grouping;
    if (conf.outputTypes.size() == grouping.keyTypes.size() + grouping.aggregates.size()) {
      return output;
    }
    int id = Columns.of(grouping.keyTypes).newLanes().length - 1;
    return (lanes, from, count) -> output.accept(ArrayUtils.remove(lanes, id), from, count);
  }

  @Override
  public OperatorType getType() {
    return OperatorType.GROUPBY;
  }

  @Override
  public String getName() {
    return "HASHAGG";
  }
}
