package io.propolis.exec.accumulate;

import io.propolis.exec.column.BytesLane;
import io.propolis.exec.column.Codec;
import io.propolis.exec.column.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One call of an aggregate function, as a plan carries it to the tasks. */
@SuppressWarnings("NullAway.Init") // Kryo sets the fields.
public final class Aggregate {
  private static final String HIVE = "org.apache.hadoop.hive.ql.udf.generic.GenericUDAF";

  /** Has the parameters as they are computed from the rows. */
  public AggregationDesc function;

  public TypeInfo resultType;

  /** For Kryo. */
  Aggregate() {}

  public Aggregate(AggregationDesc function, TypeInfo resultType) {
    this.function = function;
    this.resultType = resultType;
  }

  /** Lists the parameters that its accumulator takes from the rows. */
  public List<ExprNodeDesc> arguments() {
    List<ExprNodeDesc> arguments = new ArrayList<>(function.getParameters());
    if (!own().isPresent()) {
      arguments.removeIf(Evaluated::isConstant);
    }
    return arguments;
  }

  public List<TypeInfo> argumentTypes() {
    return arguments().stream().map(ExprNodeDesc::getTypeInfo).collect(Collectors.toList());
  }

  /** Returns whether its accumulator is to see each combination of arguments once. */
  public boolean isDistinct() {
    return function.getDistinct()
        || (own().isPresent() && function.getGenericUDAFName().equalsIgnoreCase("collect_set"));
  }

  /** Returns false if it runs through Hive's evaluator, a row at a time. */
  public boolean isVectorized() {
    return own().isPresent();
  }

  public Accumulator newAccumulator() throws HiveException {
    try {
      Optional<Accumulator> own = own();
      return own.isPresent() ? own.get() : new Evaluated(this);
    } catch (SerDeException e) {
      throw new HiveException(e);
    }
  }

  /** Returns whether its accumulator can {@link Accumulator#carry}. */
  public boolean isCarried() {
    return own().filter(it -> !(it instanceof Collect)).isPresent();
  }

  /** Names one of Hive's functions by its evaluator's class, since a user's may have any name. */
  public String kind() {
    String evaluator = function.getGenericUDAFEvaluator().getClass().getName();
    return evaluator.startsWith(HIVE) ? evaluator.substring(HIVE.length()).split("\\$", -1)[0] : "";
  }

  private Optional<Accumulator> own() {
    String kind = kind();
    if (kind.equals("Count")) {
      return Optional.of(new Count());
    }
    if (function.getParameters().size() != 1) {
      return Optional.empty();
    }
    TypeInfo type = function.getParameters().get(0).getTypeInfo();
    switch (kind) {
      case "Sum":
        return isInteger(type) ? Optional.of(new LongSum()) : sumOf(type).map(sum -> sum);
      case "Average":
        return sumOf(type).map(sum -> new Average(sum, type, resultType));
      case "Min":
      case "Max":
        return extremeOf(type, kind.equals("Max"));
      case "Variance":
      case "VarianceSample":
      case "Std":
      case "StdSample":
        return isInteger(type) || Codec.isDouble(type)
            ? Optional.of(
                new Variance(isInteger(type), kind.endsWith("Sample"), kind.startsWith("Std")))
            : Optional.empty();
      case "MkCollectionEvaluator":
        return function.getGenericUDAFName().matches("(?i)collect_list")
                || (function.getGenericUDAFName().matches("(?i)collect_set")
                    && Codec.supports(type, true))
            ? Optional.of(new Collect())
            : Optional.empty();
      default:
        return Optional.empty();
    }
  }

  private Optional<FlatAccumulator> sumOf(TypeInfo type) {
    if (type instanceof DecimalTypeInfo && resultType instanceof DecimalTypeInfo) {
      return Optional.of(new DecimalSum((DecimalTypeInfo) type, (DecimalTypeInfo) resultType));
    }
    return isInteger(type) || Codec.isDouble(type)
        ? Optional.of(new DoubleSum(isInteger(type)))
        : Optional.empty();
  }

  private Optional<Accumulator> extremeOf(TypeInfo type, boolean isMax) {
    if (!(type instanceof PrimitiveTypeInfo) || !type.equals(resultType)) {
      return Optional.empty();
    }
    Lane[] lanes = Codec.of(type, false).newLanes();
    return Optional.of(
        lanes[0] instanceof BytesLane
            ? new BytesExtreme(isMax)
            : new NumberExtreme(lanes.length, Codec.isDouble(type), isMax));
  }

  private static boolean isInteger(TypeInfo type) {
    return type.getTypeName().matches("(tiny|small|big)?int");
  }
}
