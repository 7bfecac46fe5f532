package io.propolis.exec.operator;

import io.propolis.exec.group.Grouping;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.optimizer.signature.Signature;
import org.apache.hadoop.hive.ql.plan.Explain;

/** What both halves of a grouping know. */
@SuppressWarnings({"NullAway.Init", "serial"}) // Kryo sets the fields, and Java never writes them.
public abstract class GroupingDesc extends OwnDesc {
  public Grouping grouping;

  /** The half before the shuffle. */
  @Explain(
      displayName = "Propolis Partial Aggregate Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Partial extends GroupingDesc {}

  /** The half after it. Its output leaves out the id of the grouping set if nothing reads it. */
  @Explain(
      displayName = "Propolis Hash Aggregate Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Final extends GroupingDesc {}

  @Signature
  @Explain(
      displayName = "aggregations",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public List<String> getAggregatorStrings() {
    return grouping.aggregates.stream()
        .map(aggregate -> aggregate.function.getExprString())
        .collect(Collectors.toList());
  }

  @Explain(displayName = "grouping sets")
  public List<Long> getGroupingSets() {
    return grouping.groupingSets;
  }

  @Explain(displayName = "buckets")
  public int getBuckets() {
    return grouping.buckets;
  }
}
