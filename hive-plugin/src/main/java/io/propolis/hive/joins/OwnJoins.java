package io.propolis.hive.joins;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.OwnOperator;
import io.propolis.exec.column.Codec;
import io.propolis.exec.join.JoinKind;
import io.propolis.hive.statement.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Foresees, while Hive chooses how to run a join, whether one of our operators will run it. */
public final class OwnJoins {
  /** The map joins that were admitted only because ours can spill. */
  private final Set<List<Object>> spilling = new HashSet<>();

  private OwnJoins() {}

  /** Goes by the join alone. What follows it may still make the rule decline. */
  public static boolean replace(JoinOperator join, OwnOperator operator, Statement statement) {
    if (!statement.gate().ownOperators(statement.conf()).contains(operator)
        || !JoinKind.of(join.getConf()).isPresent()
        || !join.getParentOperators().stream().allMatch(ReduceSinkOperator.class::isInstance)) {
      return false;
    }
    List<TypeInfo> left = keyTypes(join, 0);
    return !left.isEmpty()
        && Codec.joins(left, keyTypes(join, 1))
        && join.getSchema().getSignature().stream()
            .allMatch(it -> Codec.supports(it.getType(), false))
        && (statement.settings().isForced()
            || OperatorGraph.upstream(join, it -> true).stream()
                .anyMatch(OwnOperator::isLargeScan));
  }

  private static List<TypeInfo> keyTypes(JoinOperator join, int side) {
    return typesOf(
        ((ReduceSinkOperator) join.getParentOperators().get(side)).getConf().getKeyCols());
  }

  private static List<TypeInfo> typesOf(List<ExprNodeDesc> keys) {
    return keys.stream().map(ExprNodeDesc::getTypeInfo).collect(Collectors.toList());
  }

  /** Returns whether an input is for our map join, and unlikely to make that spill. */
  static boolean maySpill(JoinOperator join, Operator<?> input, Statement statement) {
    double most = (double) HashedInputs.mostBytes(statement.conf());
    List<PlannedJoins.Input> planned = PlannedJoins.in(statement).alike(input);
    if (!replace(join, OwnOperator.MAP_JOIN, statement)
        || planned.isEmpty()
        || !planned.stream()
            .map(PlannedJoins.Input::hashedBytes)
            .allMatch(it -> it.isReal() && it.value() <= most)) {
      return false;
    }
    in(statement).spilling.add(lookOf(join.getConf(), keyTypes(join, 0)));
    return true;
  }

  private static OwnJoins in(Statement statement) {
    return statement.state(OwnJoins.class, it -> new OwnJoins());
  }

  /** Hive copies a join's description, for one thing into each branch of a union. */
  private static List<Object> lookOf(JoinDesc join, List<TypeInfo> keys) {
    return Arrays.asList(
        join.getConds()[0].getType(),
        join.getInMemoryDataSize(),
        new ArrayList<>(join.getOutputColumnNames()),
        keys);
  }

  /** Withdraws the rewrites if such a map join has stayed Hive's after all. */
  public static void checkSpilling(List<Task<?>> tasks, Statement statement) {
    Set<List<Object>> spilling = in(statement).spilling;
    boolean isLeft =
        !spilling.isEmpty()
            && Utilities.getTezTasks(tasks).stream()
                .flatMap(task -> task.getWork().getAllWorkUnsorted().stream())
                .flatMap(work -> OperatorGraph.of(work).stream())
                .filter(MapJoinOperator.class::isInstance)
                .map(it -> ((MapJoinOperator) it).getConf())
                .anyMatch(
                    it ->
                        spilling.contains(
                            lookOf(
                                it, typesOf(Objects.requireNonNull(it.getKeys().get((byte) 0))))));
    if (isLeft) {
      throw statement.withdrawal(
          "a map join that cannot spill would hold an input of unbounded size");
    }
  }
}
