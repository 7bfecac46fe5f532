package io.propolis.hive.modes;

import io.propolis.exec.operator.JoiningDesc;
import io.propolis.exec.operator.SortingDesc;
import io.propolis.exec.operator.WindowingDesc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.ListSinkOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.jspecify.annotations.Nullable;

/** Reads an operator's descriptor, which its row and its vectorized form share. */
public final class OperatorParts {
  private OperatorParts() {}

  /** Tells the aggregate that gathers column statistics beside a write. No row depends on it. */
  static boolean gathersStatistics(Operator<?> operator) {
    return operator.getConf() instanceof GroupByDesc
        ? ((GroupByDesc) operator.getConf())
            .getAggregators().stream()
                .anyMatch(it -> it.getGenericUDAFName().startsWith("compute_bit_vector"))
        : operator.getConf() instanceof SelectDesc
            && operator.getNumParent() == 1
            && operator.getParentOperators().get(0).getConf() instanceof GroupByDesc
            && gathersStatistics(operator.getParentOperators().get(0));
  }

  /** Tells the last select list before a write or a result. */
  public static boolean onlyFeedsFiles(Operator<?> operator) {
    return operator.getConf() instanceof SelectDesc
        && operator.getChildOperators().stream()
            .allMatch(
                child ->
                    child instanceof FileSinkOperator
                        || child instanceof ListSinkOperator
                        || (child.getNumChild() == 1
                            && gathersStatistics(child.getChildOperators().get(0))));
  }

  public static boolean onlyFeedsShuffles(Operator<?> operator) {
    return isShuffle(operator)
        || (operator.getConf() instanceof SelectDesc
            && operator.getChildOperators().stream().allMatch(OperatorParts::isShuffle));
  }

  /**
   * The input of one of our joins or windows is a select, which has no child until ours is planted.
   */
  private static boolean isShuffle(Operator<?> operator) {
    return operator.getConf() instanceof ReduceSinkDesc
        || (operator.getConf() instanceof SelectDesc
            && operator.getChildOperators().stream()
                .allMatch(
                    child ->
                        child.getConf() instanceof JoiningDesc.Input
                            || child.getConf() instanceof WindowingDesc.Input
                            || child.getConf() instanceof SortingDesc.Input));
  }

  /** Lists all that an operator evaluates for its rows. */
  static List<ExprNodeDesc> expressions(Operator<?> operator) {
    Object conf = operator.getConf();
    List<ExprNodeDesc> all = keys(operator);
    if (conf instanceof FilterDesc) {
      all.add(((FilterDesc) conf).getPredicate());
    } else if (conf instanceof SelectDesc) {
      add(all, ((SelectDesc) conf).getColList());
    } else if (conf instanceof GroupByDesc) {
      ((GroupByDesc) conf).getAggregators().forEach(it -> add(all, it.getParameters()));
    } else if (conf instanceof ReduceSinkDesc) {
      add(all, ((ReduceSinkDesc) conf).getKeyCols());
      add(all, ((ReduceSinkDesc) conf).getPartitionCols());
      add(all, ((ReduceSinkDesc) conf).getValueCols());
    } else if (conf instanceof JoinDesc) {
      addEach(all, ((JoinDesc) conf).getExprs());
      addEach(all, ((JoinDesc) conf).getFilters());
      add(all, ((JoinDesc) conf).getResidualFilterExprs());
    } else if (conf instanceof FileSinkDesc) {
      add(all, ((FileSinkDesc) conf).getPartitionCols());
    }
    windowFunctions(operator).forEach(function -> addDefinitions(all, function.getArgs()));
    return all;
  }

  /** Lists the values by which an operator joins, groups or ranks rows. */
  static List<ExprNodeDesc> keys(Operator<?> operator) {
    Object conf = operator.getConf();
    List<ExprNodeDesc> keys = new ArrayList<>();
    if (conf instanceof GroupByDesc) {
      add(keys, ((GroupByDesc) conf).getKeys());
    } else if (conf instanceof TopNKeyDesc) {
      add(keys, ((TopNKeyDesc) conf).getKeyColumns());
    } else if (conf instanceof MapJoinDesc) {
      addEach(keys, ((MapJoinDesc) conf).getKeys());
    } else if (conf instanceof JoinDesc && ((JoinDesc) conf).getJoinKeys() != null) {
      Arrays.stream(((JoinDesc) conf).getJoinKeys()).forEach(it -> add(keys, Arrays.asList(it)));
    } else if (conf instanceof JoiningDesc.Shuffled) {
      ((JoiningDesc) conf)
          .joining
          .keyTypes(0)
          .forEach(it -> keys.add(new ExprNodeConstantDesc(it, null)));
    } else if (isWindow(conf)) {
      addDefinitions(keys, ((PTFDesc) conf).getFuncDef().getPartition().getExpressions());
      addDefinitions(keys, ((PTFDesc) conf).getFuncDef().getOrder().getExpressions());
    }
    return keys;
  }

  /** Says what the {@link #keys} are for. */
  static String useOfKeys(Operator<?> operator) {
    Object conf = operator.getConf();
    if (conf instanceof GroupByDesc) {
      return ((GroupByDesc) conf).getMode() == GroupByDesc.Mode.HASH
          ? "a hashed grouping"
          : "a sorted grouping";
    }
    return conf instanceof JoinDesc || conf instanceof JoiningDesc
        ? "a join"
        : conf instanceof PTFDesc ? "a window" : "a top-N";
  }

  static List<WindowFunctionDef> windowFunctions(Operator<?> operator) {
    return isWindow(operator.getConf())
        ? ((WindowTableFunctionDef) ((PTFDesc) operator.getConf()).getFuncDef())
            .getWindowFunctions()
        : Collections.emptyList();
  }

  private static boolean isWindow(Object conf) {
    return conf instanceof PTFDesc
        && ((PTFDesc) conf).getFuncDef() instanceof WindowTableFunctionDef;
  }

  private static void add(List<ExprNodeDesc> all, @Nullable Collection<ExprNodeDesc> more) {
    if (more != null) {
      more.stream().filter(Objects::nonNull).forEach(all::add);
    }
  }

  private static void addEach(
      List<ExprNodeDesc> all, @Nullable Map<Byte, List<ExprNodeDesc>> more) {
    if (more != null) {
      more.values().forEach(ofInput -> add(all, ofInput));
    }
  }

  private static void addDefinitions(
      List<ExprNodeDesc> all, @Nullable List<? extends PTFExpressionDef> more) {
    if (more != null) {
      more.forEach(definition -> all.add(definition.getExprNode()));
    }
  }
}
