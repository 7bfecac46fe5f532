package io.propolis.exec.operator;

import io.propolis.exec.column.LaneSink;
import io.propolis.exec.join.JoinKind;
import io.propolis.exec.join.JoinTask;
import io.propolis.exec.join.Residual;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveUtils;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/**
 * What both joins share. A residual condition is one of Hive's filters, in a branch of its own that
 * ends in a {@link MatchOperator}. So Hive evaluates it, in the mode of the vertex.
 */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
abstract class MatchingOperator<T extends JoiningDesc.Matching> extends BatchOperator<T> {
  MatchingOperator() {}

  MatchingOperator(CompilationOpContext context, T desc) {
    super(context, desc);
  }

  /** That branch is the last. */
  private Optional<Operator<?>> condition() {
    Operator<?> last = childOperators.get(childOperators.size() - 1);
    return last.getChildOperators().stream().anyMatch(MatchOperator.class::isInstance)
        ? Optional.of(last)
        : Optional.empty();
  }

  final JoinTask task(JoinKind kind, long maxBytes) throws HiveException {
    Optional<Operator<?>> filter = condition();
    return new JoinTask(
        conf.joining,
        kind,
        filter.isPresent() ? residual(filter.get()) : null,
        outlet(conf.joining.outputs()),
        maxBytes,
        HiveUtils.getLocalDirList(getConfiguration()));
  }

  private Residual residual(Operator<?> filter) throws HiveException {
    MatchOperator match = (MatchOperator) filter.getChildOperators().get(0);
    LaneSink pairs =
        Outlet.of(
            conf,
            conf.joining.outputs(),
            (row, index) -> {
              match.index = index;
              filter.process(row, 0);
            });
    return (lanes, count, holds) -> {
      match.holds = holds;
      pairs.accept(lanes, 0, count);
    };
  }

  /** The joined rows are not for the condition's branch. */
  @Override
  protected void completeInitializationOp(Object[] results) throws HiveException {
    super.completeInitializationOp(results);
    if (condition().isPresent()) {
      childOperatorsArray = Arrays.copyOf(childOperatorsArray, childOperators.size() - 1);
    }
  }

  /** The groups of the operators before it mean nothing to those that follow. */
  @Override
  public void startGroup() {}

  @Override
  public void endGroup() {}

  /** Hive takes any operator of its own types of join for one of its own classes. */
  @Override
  public OperatorType getType() {
    return OperatorType.LATERALVIEWJOIN;
  }
}
