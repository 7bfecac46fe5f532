package io.propolis.rules.operator;

import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.exec.column.Codec;
import io.propolis.exec.join.JoinKind;
import io.propolis.exec.join.Joining;
import io.propolis.exec.operator.JoinInputOperator;
import io.propolis.exec.operator.JoiningDesc;
import io.propolis.exec.operator.MatchOperator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** A join of two inputs by Hive's operators, and what it is to become. */
final class HiveJoin {
  /** One branch of an input: its rows before a sink, or before the join itself. */
  private static final class Branch {
    final int side;
    final JoinSource source;

    /** The first operator that is to go. */
    final Operator<?> first;

    /** Its select: the keys, and then the other outputs. */
    final List<ExprNodeDesc> columns = new ArrayList<>();

    @Nullable ReduceSinkOperator sink;
    int[] outputs = {};

    Branch(int side, JoinSource source, Operator<?> first) {
      this.side = side;
      this.source = source;
      this.first = first;
    }
  }

  final Vertex vertex;
  final Operator<? extends JoinDesc> operator;
  final Joining joining = new Joining();
  private final JoinDesc desc;
  private final List<Branch> branches = new ArrayList<>();
  private final Map<Integer, Feed> feeds = new HashMap<>();

  private HiveJoin(Vertex vertex, Operator<? extends JoinDesc> operator, JoinKind kind) {
    this.vertex = vertex;
    this.operator = operator;
    desc = operator.getConf();
    joining.kind = kind;
  }

  /** Finds none for a join of more inputs, or of a kind that SQL lacks. */
  static Optional<HiveJoin> of(Vertex vertex, Operator<? extends JoinDesc> operator) {
    return JoinKind.of(operator.getConf()).map(kind -> new HiveJoin(vertex, operator, kind));
  }

  /** Returns Hive's conditions on the rows of one input alone. */
  List<ExprNodeDesc> guardsOf(int side) {
    return Optional.ofNullable(desc.getFilters())
        .map(filters -> filters.get((byte) side))
        .orElse(Collections.emptyList());
  }

  List<ExprNodeDesc> outputsOf(int side) {
    return Objects.requireNonNull(desc.getExprs().get((byte) side));
  }

  /** Takes the input that stays in the join's task. */
  void addStreamed(int side, JoinSource source) {
    joining.sides[side].isStreamed = true;
    branches.add(new Branch(side, source, operator));
  }

  /** Takes an input that is sent, if each of its sinks can be read. */
  boolean addSent(int side, Feed feed, Function<ReduceSinkDesc, Optional<JoinSource>> reader) {
    feeds.put(side, feed);
    for (ReduceSinkOperator sink : feed.sinks.keySet()) {
      Optional<JoinSource> source = reader.apply(sink.getConf());
      if (!source.isPresent() || sink.getNumParent() != 1) {
        return false;
      }
      Operator<?> parent = sink.getParentOperators().get(0);
      Optional<JoinSource> ungrouped =
          side == 1 && !joining.kind.returnsPairs()
              ? ungrouped(source.get(), parent)
              : Optional.empty();
      Branch branch =
          new Branch(side, ungrouped.orElse(source.get()), ungrouped.isPresent() ? parent : sink);
      branch.sink = sink;
      branches.add(branch);
      joining.sides[side].isSet |= ungrouped.isPresent();
    }
    return true;
  }

  /**
   * Hive drops repeated rows from the right side of a semi or anti join. Our sender does that too.
   */
  private static Optional<JoinSource> ungrouped(JoinSource source, Operator<?> parent) {
    if (!(parent instanceof GroupByOperator)
        || parent.getNumChild() != 1
        || parent.getNumParent() != 1) {
      return Optional.empty();
    }
    GroupByDesc grouping = ((GroupByOperator) parent).getConf();
    if (grouping.getMode() != GroupByDesc.Mode.HASH
        || !grouping.getAggregators().isEmpty()
        || grouping.isGroupingSetsPresent()
        || !grouping.getKeys().stream().allMatch(ExprNodeDescUtils::isDeterministic)) {
      return Optional.empty();
    }
    List<String> names = grouping.getOutputColumnNames();
    return source.inline(
        name ->
            Optional.of(names.indexOf(name)).filter(it -> it >= 0).map(grouping.getKeys()::get));
  }

  /** Lays out both inputs. Returns false for a cross product, or if Hive's plan is not as usual. */
  boolean complete() {
    int keys = branches.get(0).source.keys.size();
    for (Branch branch : branches) {
      if (keys == 0 || branch.source.keys.size() != keys) {
        return false;
      }
      layOut(branch);
      Joining.Side side = joining.sides[branch.side];
      if (side.types.isEmpty()) {
        side.types.addAll(Splice.typesOf(branch.columns));
        side.outputs = branch.outputs;
      } else if (!side.types.equals(Splice.typesOf(branch.columns))
          || !Arrays.equals(side.outputs, branch.outputs)) {
        return false;
      }
    }
    boolean[] nullSafe = desc.getNullSafes() == null ? new boolean[0] : desc.getNullSafes();
    joining.nullSafe =
        Arrays.copyOf(Arrays.copyOf(nullSafe, keys), keys + (int) guardedSides().count());
    return outputTypes().size() == desc.getOutputColumnNames().size()
        && guardedSides()
            .allMatch(
                side ->
                    !desc.isNoOuterJoin()
                        && desc.getFilterMap() != null
                        && desc.getFilterMap()[side] != null);
  }

  private IntStream guardedSides() {
    return IntStream.range(0, 2).filter(side -> !guardsOf(side).isEmpty());
  }

  /** A guard becomes one more key, which is TRUE on the other side. */
  private void layOut(Branch branch) {
    branch.columns.addAll(branch.source.keys);
    guardedSides()
        .forEach(
            side ->
                branch.columns.add(
                    side == branch.side
                        ? ExprNodeDescUtils.mergePredicates(branch.source.guards)
                        : new ExprNodeConstantDesc(true)));
    branch.outputs =
        branch.source.outputs.stream().mapToInt(it -> Splice.indexIn(branch.columns, it)).toArray();
  }

  private List<TypeInfo> outputTypes() {
    return Arrays.stream(joining.sides)
        .flatMap(side -> Arrays.stream(side.outputs).mapToObj(side.types::get))
        .collect(Collectors.toList());
  }

  /** Tests what holds for both our joins. */
  Verdict isReplaceable() {
    return vertex
        .admitsOwnOperators()
        .and(
            () ->
                Codec.joins(joining.keyTypes(0), joining.keyTypes(1))
                    && outputTypes().stream().allMatch(type -> Codec.supports(type, false)),
            "a key or a column has a type that the operators lack")
        .and(() -> SortReliance.isAbsentAfter(operator));
  }

  /** Has our operators send the inputs that Hive's sinks sent. */
  void replaceSinks() {
    for (Branch branch : branches) {
      if (branch.sink != null) {
        JoiningDesc.Input input = describe(new JoiningDesc.Input(), branch, branch.sink);
        Objects.requireNonNull(feeds.get(branch.side))
            .replace(
                branch.sink,
                branch.first,
                branch.columns,
                new JoinInputOperator(operator.getCompilationOpContext(), input));
      }
    }
  }

  /** Lists the columns that a side is to be given as. */
  List<ExprNodeDesc> columnsOf(int side) {
    return branchOf(side).columns;
  }

  private Branch branchOf(int side) {
    return branches.stream()
        .filter(it -> it.side == side)
        .findFirst()
        .orElseThrow(IllegalStateException::new);
  }

  /** Fills in the description of the joining operator, which is given one side. */
  <T extends JoiningDesc.Matching> T describe(T matching, int given) {
    matching.otherInput = Objects.requireNonNull(feeds.get(1 - given)).source.getName();
    matching.outputNames.addAll(desc.getOutputColumnNames());
    matching.outputTypes.addAll(outputTypes());
    return describe(matching, branchOf(given), operator);
  }

  private <T extends JoiningDesc> T describe(T own, Branch branch, Operator<?> replaced) {
    own.joining = joining;
    own.side = branch.side;
    own.keys = PlanUtils.getExprListString(branch.columns.subList(0, joining.nullSafe.length));
    own.memoryShare = Splice.memoryShare(vertex);
    own.setStatistics(Splice.copy(replaced.getStatistics()));
    return own;
  }

  /**
   * Adds the rest of the condition as a filter, after the select that holds our operator's place.
   * An inner join's rows go through it. Any other join asks it about pairs.
   */
  void addResidual(BaseWork work, Operator<SelectDesc> placeholder) {
    List<ExprNodeDesc> residual = desc.getResidualFilterExprs();
    if (residual == null || residual.isEmpty()) {
      return;
    }
    CompilationOpContext context = operator.getCompilationOpContext();
    FilterDesc condition = new FilterDesc(ExprNodeDescUtils.mergePredicates(residual), false);
    condition.setStatistics(Splice.copy(operator.getStatistics()));
    Operator<?> filter = OperatorFactory.get(context, condition, placeholder.getSchema());
    if (joining.kind == JoinKind.INNER) {
      Splice.moveChildren(placeholder, filter);
    } else {
      vertex.plantAfterVectorizer(
          () -> Splice.link(Splice.find(work, condition), new MatchOperator(context)));
    }
    Splice.link(placeholder, filter);
  }
}
