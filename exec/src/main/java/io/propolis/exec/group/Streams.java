package io.propolis.exec.group;

import io.propolis.exec.accumulate.Accumulator;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * The kinds of rows that one grouping shuffles. The first stream has the arguments of the plain
 * aggregates. Each list of DISTINCT arguments has a stream of its own, whose rows are made unique
 * before they reach their aggregates. Every stream starts with the keys.
 */
final class Streams {
  static final int PLAIN = 0;

  /** One stream's columns. */
  static final class Stream {
    final Columns columns = new Columns();

    /** The input column of each. */
    final List<Integer> sources = new ArrayList<>();

    /** The aggregates that it feeds, each with the lanes of its arguments. */
    final Map<Integer, int[]> feeds = new LinkedHashMap<>();
  }

  final Grouping grouping;
  final List<Stream> all = new ArrayList<>();
  final int keyLanes;
  final int[] routeLanes;

  Streams(Grouping grouping) {
    this.grouping = grouping;
    Stream plain = newStream();
    keyLanes = plain.columns.newLanes().length;
    routeLanes = plain.columns.lanesOf(grouping.routeKeys);
    Map<String, Stream> distinct = new HashMap<>();
    for (int i = 0; i < grouping.aggregates.size(); i++) {
      boolean isDistinct = grouping.aggregates.get(i).isDistinct();
      int[] arguments = grouping.arguments.get(i);
      Stream stream =
          isDistinct
              ? distinct.computeIfAbsent(Arrays.toString(arguments), it -> newStream())
              : plain;
      List<TypeInfo> types = grouping.aggregates.get(i).argumentTypes();
      int[] columns = new int[arguments.length];
      for (int j = 0; j < columns.length; j++) {
        columns[j] = stream.sources.indexOf(arguments[j]);
        if (columns[j] < 0) {
          columns[j] = stream.columns.add(types.get(j), isDistinct);
          stream.sources.add(arguments[j]);
        }
      }
      stream.feeds.put(i, stream.columns.lanesOf(columns));
    }
  }

  private Stream newStream() {
    Stream stream = new Stream();
    grouping.keyTypes.forEach(type -> stream.sources.add(stream.columns.add(type, true)));
    all.add(stream);
    return stream;
  }

  /** The plain stream is needless where a DISTINCT one brings every group anyway. */
  boolean isSent(int stream) {
    return stream != PLAIN || all.size() == 1 || !all.get(PLAIN).feeds.isEmpty();
  }

  /** Returns a table of groups with all aggregates, or one that makes a stream's rows unique. */
  Groups newGroups(int stream) throws HiveException {
    Lane[] lanes = all.get(stream).columns.newLanes();
    List<Accumulator> accumulators = new ArrayList<>();
    for (int i = 0; stream == PLAIN && i < grouping.aggregates.size(); i++) {
      accumulators.add(grouping.aggregates.get(i).newAccumulator());
    }
    return new Groups(stream == PLAIN ? Arrays.copyOf(lanes, keyLanes) : lanes, accumulators);
  }

  /** Returns the aggregates that a stream's rows feed in its own table. */
  Map<Integer, int[]> feedsInOwnTable(int stream) {
    return stream == PLAIN ? all.get(PLAIN).feeds : Collections.emptyMap();
  }

  /** Returns the tag of a stream's chunks, which hold rows or else groups with their states. */
  static int tag(int stream, boolean hasStates) {
    return 2 * stream + (hasStates ? 1 : 0);
  }
}
