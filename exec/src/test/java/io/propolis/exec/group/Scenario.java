package io.propolis.exec.group;

import static io.propolis.exec.testing.RandomValues.NESTED;
import static io.propolis.exec.testing.RandomValues.NUMBERS;
import static io.propolis.exec.testing.RandomValues.OTHERS;

import io.propolis.exec.column.RowBatch;
import io.propolis.exec.testing.Call;
import io.propolis.exec.testing.RandomValues;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.LongWritable;

/** A random grouping, its rows, and what a plain map of lists makes of them. */
final class Scenario {
  final Random random;
  final Grouping grouping = new Grouping();
  final List<TypeInfo> types = new ArrayList<>();
  final List<Call> calls = new ArrayList<>();
  final List<Object[]> rows = new ArrayList<>();

  Scenario(long seed) throws HiveException {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    int keys = random.nextInt(4);
    for (int i = 0; i < keys; i++) {
      column(random.nextInt(6) == 0 ? NESTED : random.nextBoolean() ? NUMBERS : OTHERS);
    }
    if (keys > 0 && random.nextInt(4) == 0) {
      grouping.groupingSets.addAll(random.longs(3, 0, 1L << keys).distinct().boxed().toList());
      column(List.of("bigint"));
    }
    grouping.keyTypes.addAll(types);
    int routed = types.isEmpty() || random.nextBoolean() ? types.size() : 1;
    grouping.routeKeys = IntStream.range(0, routed).toArray();
    grouping.buckets = 1 + random.nextInt(7);
    for (int i = random.nextInt(5) + (keys == 0 ? 1 : 0); i > 0; i--) {
      Call call = call();
      calls.add(call);
      grouping.aggregates.add(call.aggregate());
      grouping.arguments.add(call.columns());
    }
    rows.addAll(RandomValues.of(random).rows(types, 5000));
  }

  private <T> T oneOf(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private int column(List<String> options) {
    types.add(TypeInfoUtils.getTypeInfoFromTypeString(oneOf(options)));
    return types.size() - 1;
  }

  private Call call() {
    boolean distinct = random.nextInt(3) == 0;
    List<String> any = oneOf(List.of(NUMBERS, OTHERS, NESTED));
    return switch (random.nextInt(10)) {
      case 0 -> Call.of("count", false, types);
      case 1 -> Call.of("count", distinct, types, column(any));
      case 2 -> Call.of("count", true, types, column(any), column(NUMBERS));
      case 3, 4 -> Call.of(oneOf(List.of("sum", "avg")), distinct, types, column(NUMBERS));
      case 5, 6 -> Call.of(oneOf(List.of("min", "max")), false, types, column(any));
      case 7 ->
          Call.of(
              oneOf(List.of("var_pop", "stddev_samp")),
              distinct,
              types,
              column(List.of("tinyint", "double", "decimal(7,2)")));
      case 8 -> Call.of("percentile", false, types, column(List.of("bigint")));
      default ->
          random.nextBoolean()
              ? Call.of("collect_set", false, types, column(any))
              : Call.of(
                  "collect_list",
                  false,
                  types,
                  column(oneOf(List.of(any, List.of("map<string,array<int>>")))));
    };
  }

  List<String> showKeys(Object[] row) {
    List<String> keys = new ArrayList<>();
    for (TypeInfo type : grouping.keyTypes) {
      keys.add(RandomValues.show(row[keys.size()], RowBatch.inspectorOf(type)));
    }
    return keys;
  }

  Map<List<String>, List<String>> expected() throws HiveException {
    Map<List<String>, List<Object[]>> groups = new HashMap<>();
    int id = grouping.keyTypes.size() - 1;
    for (Object[] row : rows) {
      if (grouping.groupingSets.isEmpty()) {
        groups.computeIfAbsent(showKeys(row), it -> new ArrayList<>()).add(row);
      }
      for (long set : grouping.groupingSets) {
        groups.computeIfAbsent(keysInSet(row, set), it -> new ArrayList<>()).add(row);
      }
    }
    if (id < 0) {
      groups.putIfAbsent(List.of(), List.of());
    } else if (grouping.groupingSets.contains((1L << id) - 1)) {
      groups.putIfAbsent(keysInSet(new Object[id + 1], (1L << id) - 1), List.of());
    }
    Map<List<String>, List<String>> results = new HashMap<>();
    for (Map.Entry<List<String>, List<Object[]>> group : groups.entrySet()) {
      List<String> values = new ArrayList<>();
      for (Call call : calls) {
        values.add(call.expected(group.getValue()));
      }
      results.put(group.getKey(), values);
    }
    return results;
  }

  private List<String> keysInSet(Object[] row, long set) {
    Object[] keys = row.clone();
    int id = grouping.keyTypes.size() - 1;
    for (int key = 0; key < id; key++) {
      keys[key] = BigInteger.valueOf(set).testBit(id - 1 - key) ? null : row[key];
    }
    keys[id] = new LongWritable(set);
    return showKeys(keys);
  }

  @Override
  public String toString() {
    return grouping.keyTypes + " " + grouping.groupingSets + " " + calls;
  }
}
