package io.propolis.rules.operator;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.operator.BroadcastJoinOperator;
import io.propolis.exec.operator.JoiningDesc;
import io.propolis.exec.operator.OwnDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.ql.QueryProperties;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.jspecify.annotations.Nullable;

/**
 * Runs a map join on a table of flat arrays.
 *
 * <pre>
 * MapJoin                            BroadcastJoin
 *   streamed input                     Select(keys, outputs)
 *   ReduceSink(broadcast, by row)      ReduceSink(broadcast, chunks)
 *                                        JoinInput
 *                                          Select(keys, outputs)
 * </pre>
 *
 * <p>Hive serializes each key, decodes each match, and fails if its table does not fit. Ours keeps
 * the broadcast by column, and spills. A spill changes the order of the streamed rows, so the rule
 * declines where anything relies on that.
 */
final class JoinByFlatTable extends PhysicalRule<HiveJoin> {
  JoinByFlatTable() {
    super(
        Registry.OPERATOR_FAMILY, "Runs a map join on flat arrays, which spill if they do not fit");
  }

  @Override
  public Optional<HiveJoin> match(Vertex vertex) {
    return matchAll(vertex).stream().findFirst();
  }

  @Override
  public List<HiveJoin> matchAll(Vertex vertex) {
    List<HiveJoin> joins = new ArrayList<>();
    for (Operator<?> operator : vertex.operators()) {
      if (operator instanceof MapJoinOperator) {
        HiveJoin.of(vertex, (MapJoinOperator) operator)
            .filter(
                join -> addInputs(join, ((MapJoinOperator) operator).getConf()) && join.complete())
            .ifPresent(joins::add);
      }
    }
    return joins;
  }

  /** A join by buckets or partitions has another edge than a broadcast. */
  private static boolean addInputs(HiveJoin join, MapJoinDesc desc) {
    int streamed = desc.getPosBigTable();
    int small = 1 - streamed;
    join.addStreamed(
        streamed,
        new JoinSource(
            Objects.requireNonNull(desc.getKeys().get((byte) streamed)),
            join.outputsOf(streamed),
            join.guardsOf(streamed)));
    Optional<Feed> feed =
        Feed.into(join.vertex, desc.getParentToInput().get(small), EdgeType.BROADCAST_EDGE);
    return feed.isPresent()
        && !join.joining.kind.tracks(small)
        && join.guardsOf(small).isEmpty()
        && join.addSent(
            small,
            feed.get(),
            sink -> read(sink, join.outputsOf(small), desc.getValueIndex((byte) small)));
  }

  /**
   * Hive goes by position here: an index from zero up is a key of the sink, and one from -1 down a
   * value. The join's own expressions may be those of an earlier plan, and give only the types.
   */
  private static Optional<JoinSource> read(
      ReduceSinkDesc sink, List<ExprNodeDesc> declared, int @Nullable [] indexes) {
    List<ExprNodeDesc> outputs = new ArrayList<>();
    for (int i = 0; i < declared.size(); i++) {
      int index = indexes == null ? -1 - i : indexes[i];
      List<ExprNodeDesc> sent = index < 0 ? sink.getValueCols() : sink.getKeyCols();
      int position = index < 0 ? -1 - index : index;
      if (position >= sent.size()) {
        return Optional.empty();
      }
      outputs.add(sent.get(position));
    }
    return Splice.typesOf(outputs).equals(Splice.typesOf(declared))
        ? Optional.of(new JoinSource(sink.getKeyCols(), outputs, Collections.emptyList()))
        : Optional.empty();
  }

  @Override
  public Verdict correct(HiveJoin join) {
    QueryProperties clauses = join.vertex.clauses();
    return join.isReplaceable()
        .and(
            () ->
                !readsSortedRows(join.vertex)
                    || !(clauses.hasSortBy()
                        || clauses.hasClusterBy()
                        || clauses.hasDistributeBy()),
            "the rows may be in an order that the query has asked for");
  }

  /** Our own operators have taken the sinks of the shuffles whose order nothing relies on. */
  private static boolean readsSortedRows(Vertex vertex) {
    return vertex.graph().getParents(vertex.work()).stream()
        .anyMatch(it -> Feed.into(vertex, it.getName(), EdgeType.SIMPLE_EDGE).isPresent());
  }

  @Override
  public Verdict pays(HiveJoin join) {
    return Feed.hasManyRows(join.vertex);
  }

  @Override
  public void apply(HiveJoin join, Vertex vertex) {
    BaseWork work = vertex.work();
    Operator<?> old = join.operator;
    int streamed = ((MapJoinDesc) join.operator.getConf()).getPosBigTable();
    join.replaceSinks();
    JoiningDesc.Broadcast desc = join.describe(new JoiningDesc.Broadcast(), streamed);
    desc.inputTypes.addAll(join.joining.sides[streamed].types);
    Operator<? extends OwnDesc> own =
        new BroadcastJoinOperator(old.getCompilationOpContext(), desc);
    work.getDummyOps().removeAll(old.getParentOperators());
    Operator<SelectDesc> input =
        Splice.cut(old.getParentOperators().get(streamed), old, join.columnsOf(streamed));
    Operator<SelectDesc> placeholder = Splice.placeholder(own, "");
    Splice.link(input, placeholder);
    Splice.moveChildren(old, placeholder);
    join.addResidual(work, placeholder);
    OutputBatch batch = new OutputBatch(desc, vertex.conf());
    vertex.vectorizeFor(placeholder, batch::after);
    vertex.plantAfterVectorizer(
        () -> {
          desc.outputBatch = work.getVectorMode() ? batch.layout() : null;
          Splice.substitute(Splice.find(work, placeholder.getConf()), own);
        });
  }
}
