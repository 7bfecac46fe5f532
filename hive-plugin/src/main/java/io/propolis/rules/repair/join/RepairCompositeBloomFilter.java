package io.propolis.rules.repair.join;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.hive.statement.AdaptedCalls;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.parse.RuntimeValuesInfo;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMurmurHash;
import org.apache.hive.common.util.HiveVersionInfo;

/**
 * Keeps the rows that Hive's Bloom filter on several keys would lose. The filter holds a hash of
 * the keys, which row mode takes of each integer's own bytes and vectorized mode of eight. So if
 * only one end is vectorized, no row passes. The repair hashes BIGINTs and STRINGs, on which both
 * agree. Hive 4.0's vectorized hash also misreads a key that repeats throughout a batch, so there
 * the hash is one of the {@link AdaptedCalls}.
 *
 * <p>Hive builds such a filter for every join on several keys, and drops most again. So the repair
 * is reported only for one that stays.
 */
public final class RepairCompositeBloomFilter extends WovenRepair {
  private static final List<String> NARROW = Arrays.asList("boolean", "tinyint", "smallint", "int");

  public RepairCompositeBloomFilter() {
    super(
        "Keeps the rows that a Bloom filter on several join keys would lose",
        JoinPoint.ql("plan.ExprNodeDescUtils", "murmurHash", Hashing.class),
        JoinPoint.ql(
            "exec.vector.VectorizationContext",
            named("getVectorExpression").and(takesArguments(2)),
            Vectorizing.class),
        JoinPoint.ql("parse.TezCompiler", "generateTaskTree", Survivors.class));
  }

  /** Takes Hive's hash, which is of the hash of the earlier keys and of the last key. */
  public static void widen(ExprNodeGenericFuncDesc hash, int keys) throws SemanticException {
    if (isInForce(RepairCompositeBloomFilter.class)) {
      List<ExprNodeDesc> operands = hash.getChildren();
      if (keys > 2) {
        widen((ExprNodeGenericFuncDesc) operands.get(0), keys - 1);
      }
      hash.setChildren(Arrays.asList(widened(operands.get(0)), widened(operands.get(1))));
    }
  }

  private static ExprNodeDesc widened(ExprNodeDesc key) throws SemanticException {
    String type = widerType(key);
    return type.equals(key.getTypeString())
        ? key
        : ExprNodeGenericFuncDesc.newInstance(
            FunctionRegistry.getFunctionInfo(type).getGenericUDF(),
            new ArrayList<>(Collections.singleton(key)));
  }

  private static String widerType(ExprNodeDesc key) {
    String type = key.getTypeString();
    return NARROW.contains(type) ? "bigint" : type.matches("(var)?char.*") ? "string" : type;
  }

  /** Hive has settled which filters stay. */
  public static void report(ParseContext plan) {
    if (plan.getRsToSemiJoinBranchInfo().keySet().stream()
        .map(plan.getRsToRuntimeValuesInfoMap()::get)
        .map(RuntimeValuesInfo::getTargetColumns)
        .anyMatch(RepairCompositeBloomFilter::isEndangered)) {
      acts(RepairCompositeBloomFilter.class);
    }
  }

  /** The hash of two keys is an INT. */
  private static boolean isEndangered(List<ExprNodeDesc> keys) {
    return keys.size() > 2
        || (keys.size() == 2
            && keys.stream().anyMatch(key -> !widerType(key).equals(key.getTypeString())));
  }

  /** Hive is about to vectorize an expression. */
  public static void vectorizing(ExprNodeDesc expression) {
    if (expression instanceof ExprNodeGenericFuncDesc) {
      GenericUDF function = ((ExprNodeGenericFuncDesc) expression).getGenericUDF();
      if (function instanceof GenericUDFMurmurHash
          && HiveVersionInfo.getVersion().startsWith("4.0.")
          && acts(RepairCompositeBloomFilter.class)) {
        AdaptedCalls.add(function);
      }
    }
  }

  static final class Vectorizing {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) ExprNodeDesc expression) {
      vectorizing(expression);
    }
  }

  static final class Hashing {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) List<ExprNodeDesc> keys, @Advice.Return ExprNodeGenericFuncDesc hash)
        throws SemanticException {
      widen(hash, keys.size());
    }
  }

  static final class Survivors {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(1) ParseContext plan) {
      report(plan);
    }
  }
}
