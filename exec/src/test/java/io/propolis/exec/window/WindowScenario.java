package io.propolis.exec.window;

import static io.propolis.exec.testing.RandomValues.NESTED;
import static io.propolis.exec.testing.RandomValues.NUMBERS;
import static io.propolis.exec.testing.RandomValues.OTHERS;

import io.propolis.exec.column.RowBatch;
import io.propolis.exec.sort.SortedRows;
import io.propolis.exec.testing.Call;
import io.propolis.exec.testing.RandomValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.IntWritable;

/** A random window and its rows. The last column numbers them. */
final class WindowScenario {
  private static final List<String> MEASURED =
      List.of("tinyint", "int", "bigint", "double", "date", "timestamp");

  final Random random;
  final Windowing windowing = new Windowing();
  final List<TypeInfo> types = windowing.types;
  final List<TypeInfo> outputTypes = new ArrayList<>();

  /** For each function, Hive's evaluator, if it is an aggregate. */
  final List<Call> references = new ArrayList<>();

  final List<Object[]> rows;

  WindowScenario(long seed) throws HiveException {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    windowing.partitionKeys = random.nextInt(3);
    for (int i = 0; i < windowing.partitionKeys; i++) {
      column(oneOf(List.of(NUMBERS, OTHERS, NESTED)), true);
    }
    boolean measures = random.nextBoolean();
    for (int i = measures ? 1 : random.nextInt(4); i > 0; i--) {
      column(measures ? MEASURED : oneOf(List.of(NUMBERS, OTHERS)), true);
      SortedRows.Key key = new SortedRows.Key();
      key.isDescending = random.nextBoolean();
      key.nullsFirst = random.nextBoolean();
      windowing.orderKeys.add(key);
    }
    if (random.nextInt(5) == 0) {
      windowing.limited = oneOf(List.of(Ranking.ROW_NUMBER, Ranking.RANK, Ranking.DENSE_RANK));
      windowing.limit = random.nextInt(20);
      add(ranking(windowing.limited), TypeInfoFactory.intTypeInfo, null);
    } else {
      for (int i = random.nextInt(4); i >= 0; i--) {
        addCall(frame(measures));
      }
    }
    windowing.outputs = new int[] {column(List.of("int"), false)};
    outputTypes.add(TypeInfoFactory.intTypeInfo);
    windowing.buckets = 1 + random.nextInt(4);
    rows = RandomValues.of(random).rows(types, random.nextInt(4) == 0 ? 6000 : 1500);
    for (int i = 0; i < rows.size(); i++) {
      rows.set(i, rows.get(i).clone());
      rows.get(i)[types.size() - 1] = new IntWritable(i);
    }
  }

  private <T> T oneOf(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private int column(List<String> options, boolean isKey) {
    windowing.keys.set(types.size(), isKey);
    types.add(TypeInfoUtils.getTypeInfoFromTypeString(oneOf(options)));
    return types.size() - 1;
  }

  private Frame frame(boolean measures) {
    Frame frame = new Frame();
    frame.isRange = random.nextBoolean();
    LongSupplier offset =
        () ->
            frame.isRange && !measures
                ? 0
                : oneOf(List.of(0, 0, 1, 3, 70, 2500)) * (random.nextBoolean() ? 1L : -1L);
    long one = offset.getAsLong();
    long other = offset.getAsLong();
    frame.start = random.nextInt(3) == 0 ? -Frame.UNBOUNDED : Math.min(one, other);
    frame.end = random.nextInt(4) == 0 ? Frame.UNBOUNDED : Math.max(one, other);
    return frame;
  }

  private WindowCall ranking(Ranking ranking) {
    WindowCall call = new WindowCall();
    call.ranking = ranking;
    call.amount = 1 + random.nextInt(9);
    return call;
  }

  private void addCall(Frame frame) throws HiveException {
    WindowCall call = new WindowCall();
    int kind = random.nextInt(6);
    if (kind == 0) {
      Ranking ranking = oneOf(List.of(Ranking.values()));
      boolean isShare = ranking == Ranking.PERCENT_RANK || ranking == Ranking.CUME_DIST;
      add(ranking(ranking), TypeInfoFactory.getPrimitiveTypeInfo(isShare ? "double" : "int"), null);
    } else if (kind < 3) {
      int value = column(oneOf(List.of(NUMBERS, OTHERS, NESTED)), false);
      call.pick = oneOf(List.of(WindowCall.Pick.values()));
      call.arguments = new int[] {value};
      if (call.pick != WindowCall.Pick.OFFSET) {
        call.frame = frame;
        call.ignoresNulls = random.nextBoolean();
      } else if (random.nextBoolean()) {
        call.arguments = new int[] {value, column(List.of(types.get(value).getTypeName()), false)};
      }
      call.amount = oneOf(List.of(-1100, -2, -1, 0, 1, 40));
      add(call, types.get(value), null);
    } else {
      Call reference = aggregate(frame.startsWithPartition() && random.nextBoolean());
      call.frame = frame;
      call.aggregate = reference.aggregate();
      call.arguments = reference.columns();
      add(call, reference.resultType(), reference);
    }
  }

  private Call aggregate(boolean distinct) {
    return switch (random.nextInt(7)) {
      case 0 -> Call.of("count", false, types);
      case 1 -> Call.of("count", distinct, types, column(OTHERS, distinct));
      case 2, 3 ->
          Call.of(
              oneOf(List.of("sum", "avg")),
              distinct,
              types,
              column(List.of("int", "double", "decimal(7,2)", "decimal(27,5)"), distinct));
      case 4 -> Call.of("stddev_samp", false, types, column(List.of("tinyint"), false));
      default ->
          Call.of(
              oneOf(List.of("min", "max")),
              false,
              types,
              column(oneOf(List.of(NUMBERS, OTHERS)), false));
    };
  }

  private void add(WindowCall call, TypeInfo type, Call reference) {
    windowing.calls.add(call);
    outputTypes.add(type);
    references.add(reference);
  }

  String show(int function, Object value) {
    ObjectInspector inspector = RowBatch.inspectorOf(outputTypes.get(function));
    Call reference = references.get(function);
    return reference == null
        ? RandomValues.show(value, inspector)
        : reference.shown(value, inspector);
  }

  @Override
  public String toString() {
    return windowing.partitionKeys
        + " partition keys, "
        + windowing.orderKeys.size()
        + " order keys, "
        + types
        + " "
        + references;
  }

  /** Keeps to functions that allow it, and has the window cut into ranges. */
  void cutIntoRanges() {
    windowing.ranges = 2 + random.nextInt(6);
    windowing.limited = null;
    for (int i = windowing.calls.size() - 1; i >= 0; i--) {
      WindowCall call = windowing.calls.get(i);
      call.frame.start = -Frame.UNBOUNDED;
      call.frame.end = 0;
      if (!call.takesRanges()) {
        windowing.calls.set(i, ranking(oneOf(List.of(Ranking.RANK, Ranking.CUME_DIST))));
        boolean isRank = windowing.calls.get(i).ranking == Ranking.RANK;
        outputTypes.set(i, TypeInfoFactory.getPrimitiveTypeInfo(isRank ? "int" : "double"));
        references.set(i, null);
      }
    }
  }
}
