package io.propolis.exec.skew;

import io.propolis.exec.join.JoinKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.common.TezUtils;
import org.apache.tez.dag.api.UserPayload;

/** What the plan tells a {@link BalancingManager}. */
public final class Balancing {
  private static final String INPUTS = "inputs";
  private static final String KIND = "kind";
  private static final String MIN_LOAD = "min.load";
  private static final String MERGED_LOAD = "merged.load";
  private static final String MIN_TASKS = "min.tasks";
  private static final String FRACTION = "fraction";

  /** For each side of the join, the vertices that send it. */
  public List<List<String>> inputs = new ArrayList<>();

  public JoinKind kind = JoinKind.INNER;

  /** What the senders divide their output into. Tez tells the manager by itself. */
  public int partitions;

  /** With less, a task does not repay its start. */
  public long minLoad;

  /** Partitions are merged up to this load, as by Tez's automatic parallelism. Zero merges none. */
  public long mergedLoad;

  /** Merging leaves about so many tasks at least. */
  public int minTasks = 1;

  /** The share of each sender's tasks that must have finished before the reducers start. */
  public float fraction = 1;

  /** Lists the sides whose rows may be dealt out. The right side of a semi join makes no work. */
  IntStream splittable() {
    return IntStream.range(0, kind.returnsPairs() ? 2 : 1);
  }

  /** Lists their vertices. */
  public List<String> splittableNames() {
    return splittable().mapToObj(inputs::get).flatMap(List::stream).collect(Collectors.toList());
  }

  public UserPayload toPayload() throws IOException {
    Configuration conf = new Configuration(false);
    conf.setInt(INPUTS, inputs.size());
    for (int i = 0; i < inputs.size(); i++) {
      conf.setStrings(INPUTS + i, inputs.get(i).toArray(new String[0]));
    }
    conf.setEnum(KIND, kind);
    conf.setLong(MIN_LOAD, minLoad);
    conf.setLong(MERGED_LOAD, mergedLoad);
    conf.setInt(MIN_TASKS, minTasks);
    conf.setFloat(FRACTION, fraction);
    return TezUtils.createUserPayloadFromConf(conf);
  }

  static Balancing of(UserPayload payload) throws IOException {
    Configuration conf = TezUtils.createConfFromUserPayload(payload);
    Balancing balancing = new Balancing();
    for (int i = 0; i < conf.getInt(INPUTS, 0); i++) {
      balancing.inputs.add(Arrays.asList(conf.getStrings(INPUTS + i)));
    }
    balancing.kind = conf.getEnum(KIND, JoinKind.INNER);
    balancing.minLoad = conf.getLong(MIN_LOAD, 0);
    balancing.mergedLoad = conf.getLong(MERGED_LOAD, 0);
    balancing.minTasks = conf.getInt(MIN_TASKS, 1);
    balancing.fraction = conf.getFloat(FRACTION, 1);
    return balancing;
  }
}
