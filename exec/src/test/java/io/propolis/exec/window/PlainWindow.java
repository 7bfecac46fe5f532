package io.propolis.exec.window;

import io.propolis.exec.column.RowBatch;
import io.propolis.exec.sort.SortedRows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;

/** A window by its definition, on one sorted list, with Hive's comparisons and evaluators. */
final class PlainWindow {
  private final WindowScenario scenario;
  private final Windowing windowing;
  private final int keys;
  final List<Object[]> sorted;

  PlainWindow(WindowScenario scenario) {
    this.scenario = scenario;
    windowing = scenario.windowing;
    keys = windowing.partitionKeys + windowing.orderKeys.size();
    sorted = new ArrayList<>(scenario.rows);
    sorted.sort((left, right) -> compare(left, right, keys));
  }

  private int compare(Object[] left, Object[] right, int columns) {
    for (int column = 0; column < columns; column++) {
      SortedRows.Key key =
          column < windowing.partitionKeys
              ? new SortedRows.Key()
              : windowing.orderKeys.get(column - windowing.partitionKeys);
      ObjectInspector inspector = RowBatch.inspectorOf(scenario.types.get(column));
      int order =
          left[column] == null || right[column] == null
              ? Boolean.compare(left[column] == null, right[column] == null)
                  * (key.nullsFirst ? -1 : 1)
              : ObjectInspectorUtils.compare(left[column], inspector, right[column], inspector)
                  * (key.isDescending ? -1 : 1);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  /** Cuts some rows where their first columns change. */
  List<List<Object[]>> cut(List<Object[]> rows, int columns) {
    List<List<Object[]>> parts = new ArrayList<>();
    for (int from = 0, to = 1; from < rows.size(); from = to++) {
      while (to < rows.size() && compare(rows.get(from), rows.get(to), columns) == 0) {
        to++;
      }
      parts.add(rows.subList(from, to));
    }
    return parts;
  }

  /** A row of a partition, and the range and the number of its peers. */
  record Place(List<Object[]> partition, int row, int first, int end, int dense) {}

  List<Place> placesIn(List<Object[]> partition) {
    List<Place> places = new ArrayList<>();
    int dense = 0;
    for (List<Object[]> peers : cut(partition, keys)) {
      int first = places.size();
      dense++;
      for (int i = 0; i < peers.size(); i++) {
        places.add(new Place(partition, first + i, first, first + peers.size(), dense));
      }
    }
    return places;
  }

  String expected(int function, Place place) throws HiveException {
    WindowCall call = windowing.calls.get(function);
    if (call.ranking != null) {
      return String.valueOf(rank(call, place));
    }
    List<Object[]> rows = place.partition;
    if (call.pick == WindowCall.Pick.OFFSET) {
      int source = place.row + (int) call.amount;
      Object fallback = call.arguments.length > 1 ? rows.get(place.row)[call.arguments[1]] : null;
      return scenario.show(
          function,
          source < 0 || source >= rows.size() ? fallback : rows.get(source)[call.arguments[0]]);
    }
    int start = bound(call.frame, call.frame.start, place, 0);
    List<Object[]> frame =
        rows.subList(start, Math.max(start, bound(call.frame, call.frame.end, place, 1)));
    if (call.pick == null) {
      return scenario.references.get(function).expected(frame);
    }
    List<Object> values =
        frame.stream()
            .map(it -> it[call.arguments[0]])
            .filter(it -> it != null || !call.ignoresNulls)
            .toList();
    return scenario.show(
        function,
        values.isEmpty()
            ? null
            : values.get(call.pick == WindowCall.Pick.FIRST ? 0 : values.size() - 1));
  }

  static Number rank(WindowCall call, Place place) {
    int rows = place.partition.size();
    return switch (call.ranking) {
      case ROW_NUMBER -> place.row + 1;
      case RANK -> place.first + 1;
      case DENSE_RANK -> place.dense;
      case PERCENT_RANK -> rows == 1 ? 0 : (double) place.first / (rows - 1);
      case CUME_DIST -> (double) place.end / rows;
      // The rows are dealt out in turn, which gives the tiles their sizes.
      case NTILE ->
          IntStream.range(0, rows)
              .map(i -> i % (int) call.amount + 1)
              .sorted()
              .toArray()[place.row];
    };
  }

  private int bound(Frame frame, long offset, Place place, int isEnd) {
    List<Object[]> rows = place.partition;
    if (!frame.isRange || Math.abs(offset) == Frame.UNBOUNDED) {
      return (int) Math.max(0, Math.min(rows.size(), place.row + offset + isEnd));
    }
    if (offset == 0 || rows.get(place.row)[windowing.partitionKeys] == null) {
      return offset > 0 || isEnd == 1 ? place.end : place.first;
    }
    int near = offset < 0 ? place.first : place.end - 1;
    int step = Long.signum(offset);
    while (near + step >= 0
        && near + step < rows.size()
        && isNear(rows.get(near + step), rows.get(place.row), Math.abs(offset))) {
      near += step;
    }
    return offset < 0 ? near : near + 1;
  }

  private boolean isNear(Object[] one, Object[] other, long distance) {
    BigDecimal left = number(one[windowing.partitionKeys]);
    BigDecimal right = number(other[windowing.partitionKeys]);
    return left != null
        && right != null
        && left.subtract(right).abs().compareTo(BigDecimal.valueOf(distance)) <= 0;
  }

  private static BigDecimal number(Object key) {
    if (key instanceof TimestampWritableV2 time) {
      return BigDecimal.valueOf(time.getSeconds());
    }
    if (key instanceof DateWritableV2 date) {
      return BigDecimal.valueOf(date.getDays());
    }
    return key == null || key.toString().equals("NaN") ? null : new BigDecimal(key.toString());
  }
}
