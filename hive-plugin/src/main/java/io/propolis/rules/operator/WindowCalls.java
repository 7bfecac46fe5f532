package io.propolis.rules.operator;

import io.propolis.exec.accumulate.Aggregate;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.window.Ranking;
import io.propolis.exec.window.WindowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.WindowingSpec;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFLeadLag;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Describes one of Hive's window functions for our operator. */
final class WindowCalls {
  /** Gives a value its place among the columns that are sent. */
  interface Sent {
    int indexOf(ExprNodeDesc value, boolean isKey);
  }

  private final WindowFunctionDef function;
  private final Aggregate aggregate;
  private final Sent sent;
  private final List<ExprNodeDesc> arguments = new ArrayList<>();
  private final WindowCall call = new WindowCall();

  private WindowCalls(WindowFunctionDef function, TypeInfo type, Sent sent) {
    this.function = function;
    this.sent = sent;
    if (function.getArgs() != null) {
      function.getArgs().forEach(argument -> arguments.add(argument.getExprNode()));
    }
    aggregate =
        new Aggregate(
            new AggregationDesc(
                function.getName(),
                function.getWFnEval(),
                arguments,
                function.isDistinct(),
                GenericUDAFEvaluator.Mode.COMPLETE),
            type);
  }

  /** Finds none for a function that the operator lacks. */
  static Optional<WindowCall> of(WindowFunctionDef function, TypeInfo type, Sent sent) {
    WindowCalls reader = new WindowCalls(function, type, sent);
    WindowFrameDef frame = function.getWindowFrame();
    WindowCall call = reader.call;
    call.frame.isRange = frame.getWindowType() == WindowingSpec.WindowType.RANGE;
    call.frame.start = frame.getStart().getRelativeOffset();
    call.frame.end = frame.getEnd().getRelativeOffset();
    if (!reader.read()) {
      return Optional.empty();
    }
    call.text =
        call.ranking != null && call.ranking != Ranking.NTILE
            ? function.getName() + "()"
            : reader.aggregate.function.getExprString();
    call.text += call.ignoresNulls ? " IGNORE NULLS" : "";
    call.text += call.ranking != null || call.pick == WindowCall.Pick.OFFSET ? "" : " " + frame;
    return Optional.of(call);
  }

  private boolean read() {
    String kind = aggregate.kind();
    switch (kind) {
      case "RowNumber":
        return ranks(Ranking.ROW_NUMBER);
      case "Rank":
        return ranks(Ranking.RANK);
      case "DenseRank":
        return ranks(Ranking.DENSE_RANK);
      case "PercentRank":
        return ranks(Ranking.PERCENT_RANK);
      case "CumeDist":
        return ranks(Ranking.CUME_DIST);
      case "NTile":
        call.amount = constantAt(0, Integer.class).orElse(0);
        return ranks(Ranking.NTILE) && call.amount > 0;
      case "Lag":
      case "Lead":
        int offset =
            ((GenericUDAFLeadLag.GenericUDAFLeadLagEvaluator) function.getWFnEval()).getAmt();
        call.amount = kind.equals("Lag") ? -offset : offset;
        return picks(WindowCall.Pick.OFFSET) && function.respectNulls() && readDefault();
      case "FirstValue":
      case "LastValue":
        Optional<Boolean> skips = constantAt(1, Boolean.class);
        call.ignoresNulls = skips.orElse(!function.respectNulls());
        return picks(kind.equals("FirstValue") ? WindowCall.Pick.FIRST : WindowCall.Pick.LAST)
            && (arguments.size() == 1 || skips.isPresent());
      default:
        return aggregates(kind);
    }
  }

  private <T> Optional<T> constantAt(int index, Class<T> type) {
    return index < arguments.size() && arguments.get(index) instanceof ExprNodeConstantDesc
        ? Optional.ofNullable(((ExprNodeConstantDesc) arguments.get(index)).getValue())
            .filter(type::isInstance)
            .map(type::cast)
        : Optional.empty();
  }

  private boolean ranks(Ranking ranking) {
    call.ranking = ranking;
    return true;
  }

  private boolean picks(WindowCall.Pick pick) {
    call.pick = pick;
    call.arguments = new int[] {sent.indexOf(arguments.get(0), false)};
    return arguments.get(0).getTypeInfo().equals(aggregate.resultType);
  }

  /** Hive converts a default to the value's type, by rules that are not those of CAST. */
  private boolean readDefault() {
    if (arguments.size() < 3) {
      return true;
    }
    TypeInfo type = aggregate.resultType;
    ExprNodeDesc fallback = arguments.get(2);
    if (fallback instanceof ExprNodeConstantDesc) {
      Object value = ((ExprNodeConstantDesc) fallback).getValue();
      if (value != null && type instanceof PrimitiveTypeInfo) {
        ConstantObjectInspector from =
            ((ExprNodeConstantDesc) fallback).getWritableObjectInspector();
        PrimitiveObjectInspector to = (PrimitiveObjectInspector) RowBatch.inspectorOf(type);
        value =
            to.getPrimitiveJavaObject(
                ObjectInspectorConverters.getConverter(from, to)
                    .convert(from.getWritableConstantValue()));
        fallback = new ExprNodeConstantDesc(type, value);
      }
      if (value == null) {
        return true;
      }
    }
    call.arguments = new int[] {call.arguments[0], sent.indexOf(fallback, false)};
    return fallback.getTypeInfo().equals(type);
  }

  /** Hive's other aggregates ignore DISTINCT over a window. */
  private boolean aggregates(String kind) {
    call.aggregate = aggregate;
    call.arguments =
        arguments.stream().mapToInt(it -> sent.indexOf(it, function.isDistinct())).toArray();
    return aggregate.isCarried()
        && (!function.isDistinct()
            || (kind.matches("Count|Sum|Average|Min|Max") && call.frame.startsWithPartition()));
  }
}
