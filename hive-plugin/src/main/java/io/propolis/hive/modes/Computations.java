package io.propolis.hive.modes;

import static io.propolis.hive.modes.Implementation.ROW_MODE;
import static io.propolis.hive.modes.Implementation.VECTORIZED;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.exec.operator.JoiningDesc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.CommonMergeJoinOperator;
import org.apache.hadoop.hive.ql.exec.FetchTask;
import org.apache.hadoop.hive.ql.exec.JoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.jspecify.annotations.Nullable;

/** Lists what some operators compute on which Hive's implementations are not known to agree. */
public final class Computations {
  private final List<Computation> all = new ArrayList<>();

  /** How often each call occurs that gives a sequence of values, such as {@code rand(7)}. */
  private final Map<String, Integer> sequences = new HashMap<>();

  private Computations() {}

  /** Takes a compiled statement, which may be all fetch. */
  public static Computations of(List<Task<?>> tasks, @Nullable FetchTask fetch) {
    Computations found = new Computations();
    Scan.verticesOf(tasks)
        .forEach(vertex -> found.add(vertex, vertex.getVectorMode() ? VECTORIZED : ROW_MODE));
    if (fetch != null && fetch.getWork().getSource() != null) {
      found.add(
          OperatorGraph.downstream(fetch.getWork().getSource()),
          Scan.partitionsOf(fetch.getWork()),
          ROW_MODE);
    }
    return found;
  }

  /** Takes a vertex as if it ran in a mode. */
  public static Computations of(BaseWork vertex, Implementation mode) {
    Computations found = new Computations();
    found.add(vertex, mode);
    return found;
  }

  /** Takes one expression, as if it were vectorized. */
  public static Computations of(ExprNodeDesc expression) {
    Computations found = new Computations();
    calls(expression).forEach(call -> found.add(call, VECTORIZED));
    return found;
  }

  /** Lists all calls that some operators evaluate, whether the implementations agree or not. */
  public static List<ExprNodeGenericFuncDesc> callsIn(List<Operator<?>> operators) {
    List<ExprNodeGenericFuncDesc> found = new ArrayList<>();
    for (Operator<?> operator : operators) {
      OperatorParts.expressions(operator)
          .forEach(expression -> calls(expression).forEach(it -> found.add(it.call)));
    }
    return found;
  }

  public List<Computation> all() {
    return Collections.unmodifiableList(all);
  }

  Map<String, Integer> sequences() {
    return sequences;
  }

  private void add(BaseWork vertex, Implementation mode) {
    for (BaseWork part : Scan.partsOf(vertex)) {
      add(
          OperatorGraph.of(part),
          part instanceof MapWork
              ? ((MapWork) part).getPathToPartitionInfo().values()
              : Collections.emptyList(),
          mode);
    }
  }

  private void add(
      List<Operator<?>> operators, Collection<PartitionDesc> partitions, Implementation mode) {
    for (Operator<?> operator : operators) {
      if (OperatorParts.gathersStatistics(operator)) {
        continue;
      }
      OperatorParts.expressions(operator).forEach(expression -> add(expression, operator, mode));
      addKeys(operator, mode);
      if (operator instanceof TableScanOperator) {
        all.addAll(Readers.of((TableScanOperator) operator, partitions, mode));
      } else if (operator.getConf() instanceof GroupByDesc) {
        ((GroupByDesc) operator.getConf())
            .getAggregators()
            .forEach(function -> Aggregates.of(function, mode).ifPresent(all::add));
      }
      OperatorParts.windowFunctions(operator)
          .forEach(function -> Aggregates.of(function, mode).ifPresent(all::add));
    }
  }

  /**
   * Vectorized code cuts an integer to its type, as row mode does, when it writes or shuffles it.
   */
  @SuppressWarnings("ReferenceEquality")
  private void add(ExprNodeDesc expression, Operator<?> operator, Implementation mode) {
    List<FunctionCall> calls = calls(expression);
    Set<ExprNodeDesc> onlyTested = Collections.newSetFromMap(new IdentityHashMap<>());
    calls.stream()
        .filter(call -> call.name().matches("(Not)?Null"))
        .forEach(call -> onlyTested.addAll(call.operands));
    for (FunctionCall call : calls) {
      boolean isResult = call.call == expression;
      if (!Functions.mayOverflow(call)) {
        add(call, mode);
      } else if (!onlyTested.contains(call.call)
          && !(isResult && OperatorParts.onlyFeedsFiles(operator))) {
        add(call, isResult && OperatorParts.onlyFeedsShuffles(operator) ? ROW_MODE : mode);
      }
    }
  }

  private void addKeys(Operator<?> operator, Implementation mode) {
    boolean joins = operator.getConf() instanceof JoinDesc;
    Implementation implementation = mode;
    if (operator instanceof CommonMergeJoinOperator
        || operator instanceof JoinOperator
        || operator.getConf() instanceof JoiningDesc) {
      implementation = Implementation.MERGE_JOIN;
    } else if (joins) {
      implementation =
          mode == VECTORIZED ? Implementation.VECTORIZED_HASH_JOIN : Implementation.HASH_JOIN;
    }
    for (ExprNodeDesc key : OperatorParts.keys(operator)) {
      if (!Aggregates.isExactKey(key)) {
        String what = OperatorParts.useOfKeys(operator) + " key of type " + key.getTypeString();
        boolean isRepaired =
            FloatKeys.isFloatingPoint(key) && !(operator.getConf() instanceof TopNKeyDesc);
        all.add(
            new Computation(what, what, implementation, joins ? Implementation.MERGE_JOIN : null)
                .repaired(isRepaired));
      }
    }
  }

  /** Lists the calls in an expression, each once however often it is shared. */
  static List<FunctionCall> calls(ExprNodeDesc root) {
    List<FunctionCall> calls = new ArrayList<>();
    Set<ExprNodeDesc> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<ExprNodeDesc> open = new ArrayDeque<>(Collections.singleton(root));
    while (!open.isEmpty()) {
      ExprNodeDesc expression = open.pop();
      if (seen.add(expression) && expression.getChildren() != null) {
        open.addAll(expression.getChildren());
        if (expression instanceof ExprNodeGenericFuncDesc) {
          calls.add(new FunctionCall((ExprNodeGenericFuncDesc) expression));
        }
      }
    }
    return calls;
  }

  private void add(FunctionCall call, Implementation mode) {
    if (call.givesSequence()) {
      sequences.merge(call.identity(), 1, Integer::sum);
    }
    if (call.name().equals("InBloomFilter") && !Aggregates.isExactKey(call.operands.get(0))) {
      // It drops the rows that a hash join would.
      all.add(
          new Computation(call.identity(), call.signature(), Implementation.HASH_JOIN, null)
              .repaired(FloatKeys.isFloatingPoint(call.operands.get(0))));
    } else if (!Functions.agrees(call) && !FloatKeys.addsZero(call.call)) {
      all.add(
          Functions.isAdaptable(call)
              ? new Computation.Adaptable(call, mode)
              : new Computation.Call(call, mode));
    }
  }
}
