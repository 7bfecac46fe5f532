package io.propolis.exec.join;

import static io.propolis.exec.testing.RandomValues.NESTED;
import static io.propolis.exec.testing.RandomValues.NUMBERS;
import static io.propolis.exec.testing.RandomValues.OTHERS;

import io.propolis.exec.column.LongLane;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.testing.RandomValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.LongWritable;

/**
 * A random join, its rows, and what nested loops make of them. Each side's first output is the
 * number of its row, which the residual condition reads.
 */
final class JoinScenario {
  /** A row's key, which is null if it can match nothing, and its outputs. */
  private record Row(int number, List<String> key, List<String> outputs) {}

  final Random random;
  final Joining joining = new Joining();
  final List<List<Object[]>> rows = new ArrayList<>();
  final boolean hasResidual;

  JoinScenario(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    joining.kind = JoinKind.values()[(int) (seed % JoinKind.values().length)];
    joining.buckets = 1 + random.nextInt(7);
    joining.keepsNullsTogether = random.nextInt(4) == 0;
    joining.nullSafe = new boolean[random.nextInt(3) == 0 ? 2 : 1];
    hasResidual = random.nextBoolean();
    List<TypeInfo> keys = new ArrayList<>();
    for (int key = 0; key < joining.nullSafe.length; key++) {
      joining.nullSafe[key] = random.nextInt(4) == 0;
      keys.add(random.nextInt(3) == 0 ? TypeInfoFactory.byteTypeInfo : anyType());
    }
    RandomValues values = RandomValues.of(random);
    for (Joining.Side side : joining.sides) {
      side.types.addAll(keys);
      side.types.add(TypeInfoFactory.longTypeInfo);
      side.types.add(
          random.nextInt(8) == 0 ? typeOf(List.of("map<string,array<int>>")) : anyType());
      side.outputs =
          IntStream.concat(
                  IntStream.of(keys.size()), random.ints(random.nextInt(3), 0, side.types.size()))
              .toArray();
      List<Object[]> own = new ArrayList<>();
      for (Object[] row : values.rows(side.types, random.nextBoolean() ? 60 : 700)) {
        Object[] numbered = row.clone();
        numbered[keys.size()] = new LongWritable(own.size());
        own.add(numbered);
      }
      rows.add(own);
    }
    joining.sides[1].isSet =
        Set.of(JoinKind.SEMI, JoinKind.ANTI).contains(joining.kind) && random.nextBoolean();
  }

  private TypeInfo anyType() {
    return typeOf(random.nextInt(6) == 0 ? NESTED : random.nextBoolean() ? NUMBERS : OTHERS);
  }

  private TypeInfo typeOf(List<String> options) {
    return TypeInfoUtils.getTypeInfoFromTypeString(options.get(random.nextInt(options.size())));
  }

  /** Some rows have no partner under it, and others only a late one. */
  private boolean holds(long left, long right) {
    return !hasResidual || (left % 5 != 0 && right % 7 != 0 && (left + right) % 11 == 0);
  }

  Residual residual() {
    int right = joining.outputs().lanesOf(joining.sides[0].outputs.length)[0];
    return !hasResidual
        ? null
        : (pairs, count, holds) -> {
          for (int i = 0; i < count; i++) {
            holds[i] = holds(((LongLane) pairs[0]).values[i], ((LongLane) pairs[right]).values[i]);
          }
        };
  }

  List<TypeInfo> outputTypes() {
    return Arrays.stream(joining.sides)
        .flatMap(side -> Arrays.stream(side.outputs).mapToObj(side.types::get))
        .toList();
  }

  static String show(Object value, TypeInfo type) {
    return value == null ? "null" : RandomValues.show(value, RowBatch.inspectorOf(type)).intern();
  }

  private List<Row> shown(int index) {
    Joining.Side side = joining.sides[index];
    List<Row> shown = new ArrayList<>();
    for (Object[] row : rows.get(index)) {
      List<String> key =
          IntStream.range(0, joining.nullSafe.length)
              .mapToObj(i -> show(row[i], side.types.get(i)))
              .toList();
      boolean isBarred =
          IntStream.range(0, key.size())
              .anyMatch(i -> !joining.nullSafe[i] && key.get(i).contains("null"));
      shown.add(
          new Row(
              shown.size(),
              isBarred ? null : key,
              Arrays.stream(side.outputs).mapToObj(i -> show(row[i], side.types.get(i))).toList()));
    }
    return shown;
  }

  /** Counts each row that the join is to return. */
  Map<List<String>, Integer> expected() {
    Map<List<String>, Integer> result = new HashMap<>();
    JoinKind kind = joining.kind;
    List<Row> rights = shown(1);
    Set<Integer> matched = new HashSet<>();
    for (Row left : shown(0)) {
      List<Row> partners =
          rights.stream()
              .filter(
                  it ->
                      left.key != null && left.key.equals(it.key) && holds(left.number, it.number))
              .toList();
      partners.forEach(it -> matched.add(it.number));
      if (kind.returnsPairs()) {
        partners.forEach(right -> add(result, left, right));
      }
      if (partners.isEmpty()
          ? Set.of(JoinKind.LEFT, JoinKind.FULL, JoinKind.ANTI).contains(kind)
          : kind == JoinKind.SEMI) {
        add(result, left, null);
      }
    }
    if (Set.of(JoinKind.RIGHT, JoinKind.FULL, JoinKind.RIGHT_ANTI).contains(kind)) {
      rights.stream()
          .filter(it -> !matched.contains(it.number))
          .forEach(it -> add(result, null, it));
    }
    return result;
  }

  private void add(Map<List<String>, Integer> result, Row left, Row right) {
    List<String> row = new ArrayList<>(outputs(left, 0));
    row.addAll(outputs(right, 1));
    result.merge(row, 1, Integer::sum);
  }

  private List<String> outputs(Row row, int side) {
    return row == null
        ? Collections.nCopies(joining.sides[side].outputs.length, "null")
        : row.outputs;
  }

  @Override
  public String toString() {
    return "%s on %s %s, residual %s"
        .formatted(
            joining.kind, joining.keyTypes(0), Arrays.toString(joining.nullSafe), hasResidual);
  }
}
