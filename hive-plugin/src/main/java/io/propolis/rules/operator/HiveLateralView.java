package io.propolis.rules.operator;

import io.propolis.api.Vertex;
import io.propolis.exec.column.Codec;
import io.propolis.exec.nested.LateralViewDesc;
import io.propolis.exec.nested.LateralViewOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorSelectOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/** Hive's operators for one lateral view, or for a table function in a select list. */
final class HiveLateralView {
  private final UDTFOperator call;
  private final LateralViewDesc desc = new LateralViewDesc();

  /** What our operator takes. */
  private final List<ExprNodeDesc> inputs = new ArrayList<>();

  /** The conditions that Hive has pushed to the function's rows, on our operator's columns. */
  private final List<ExprNodeDesc> conditions = new ArrayList<>();

  private Operator<?> first;
  private Operator<?> last;

  private HiveLateralView(UDTFOperator call) {
    this.call = call;
    first = call;
    last = call;
  }

  /** Finds none if our operator lacks the function or a type. */
  static Optional<HiveLateralView> of(UDTFOperator call) {
    HiveLateralView view = new HiveLateralView(call);
    List<FilterDesc> filters = new ArrayList<>();
    Operator<?> end = call;
    while (end.getNumChild() == 1 && childOf(end) instanceof FilterOperator) {
      end = childOf(end);
      filters.add((FilterDesc) end.getConf());
    }
    boolean isLateral =
        end.getChildOperators().stream().anyMatch(LateralViewJoinOperator.class::isInstance);
    boolean isKnown =
        (isLateral ? view.readFork(end) && view.addConditions(filters) : view.readCall())
            && view.desc.outputTypes.stream().allMatch(type -> Codec.supports(type, false));
    return isKnown ? Optional.of(view) : Optional.empty();
  }

  private static Operator<?> childOf(Operator<?> operator) {
    return operator.getChildOperators().get(0);
  }

  private static Operator<?> parentOf(Operator<?> operator) {
    return operator.getParentOperators().get(0);
  }

  /** Lists the expressions of a select that serves one operator alone. */
  private static Optional<List<ExprNodeDesc>> selectedBy(Operator<?> operator) {
    return operator.getConf() instanceof SelectDesc
            && !((SelectDesc) operator.getConf()).isSelStarNoCompute()
            && operator.getNumChild() == 1
            && operator.getNumParent() == 1
        ? Optional.of(((SelectDesc) operator.getConf()).getColList())
        : Optional.empty();
  }

  /** A select of bare columns stays, since it may hold the place of another of our operators. */
  private boolean readCall() {
    desc.outputNames.addAll(call.getSchema().getColumnNames());
    Operator<?> parent = parentOf(call);
    Optional<List<ExprNodeDesc>> operands =
        selectedBy(parent)
            .filter(it -> !it.stream().allMatch(ExprNodeColumnDesc.class::isInstance));
    if (operands.isPresent()) {
      first = parent;
      return addFunction(operands.get());
    }
    return parent.getSchema() != null
        && addFunction(
            parent.getSchema().getSignature().stream()
                .map(ExprNodeColumnDesc::new)
                .collect(Collectors.toList()));
  }

  /** Takes the last operator of the function's branch. */
  private boolean readFork(Operator<?> end) {
    last = childOf(end);
    Operator<?> row = parentOf(last);
    Optional<List<ExprNodeDesc>> carried = selectedBy(row);
    Optional<List<ExprNodeDesc>> operands = selectedBy(parentOf(call));
    if (end.getNumChild() != 1 || !carried.isPresent() || !operands.isPresent()) {
      return false;
    }
    first = parentOf(row);
    desc.outputNames.addAll(((LateralViewJoinOperator) last).getConf().getOutputInternalColNames());
    desc.outputTypes.addAll(Splice.typesOf(carried.get()));
    desc.carried = carried.get().stream().mapToInt(it -> Splice.indexIn(inputs, it)).toArray();
    return first instanceof LateralViewForwardOperator
        && first.getNumChild() == 2
        && first.getNumParent() == 1
        && first.equals(parentOf(parentOf(call)))
        && addFunction(operands.get());
  }

  private boolean addFunction(List<ExprNodeDesc> operands) {
    int carried = desc.outputTypes.size();
    call.getSchema().getSignature().stream()
        .map(ColumnInfo::getType)
        .forEach(desc.outputTypes::add);
    Optional<TableFunction> found =
        TableFunction.of(
            call.getConf().getGenericUDTF(),
            operands,
            desc.outputTypes.subList(carried, desc.outputTypes.size()));
    if (!found.isPresent()) {
      return false;
    }
    TableFunction function = found.get();
    desc.kind = function.kind;
    desc.function = call.getConf().getUDTFName();
    desc.isOuter = call.getConf().isOuterLV();
    desc.names.addAll(function.names);
    desc.arguments =
        function.arguments.stream()
            .mapToInt(
                it -> function.isEmptyCell(it) ? LateralViewDesc.NULL : Splice.indexIn(inputs, it))
            .toArray();
    return desc.outputNames.size() == desc.outputTypes.size();
  }

  private boolean addConditions(List<FilterDesc> filters) {
    Lineage.inline(
            filters.stream().map(FilterDesc::getPredicate).collect(Collectors.toList()),
            this::outputFor)
        .ifPresent(conditions::addAll);
    return conditions.size() == filters.size();
  }

  /** Takes the name of one of the function's columns. */
  private Optional<ExprNodeDesc> outputFor(String name) {
    int index = call.getSchema().getPosition(name);
    int output = desc.carried.length + index;
    return index < 0
        ? Optional.empty()
        : Optional.of(
            new ExprNodeColumnDesc(
                desc.outputTypes.get(output), desc.outputNames.get(output), "", false));
  }

  /** Hive's operators come back if something else keeps the vertex in row mode. */
  void replace(Vertex vertex) {
    Operator<LateralViewDesc> own = new LateralViewOperator(call.getCompilationOpContext(), desc);
    desc.setStatistics(Splice.copy(last.getStatistics()));
    Operator<SelectDesc> input = Splice.cut(parentOf(first), first, inputs);
    Operator<SelectDesc> placeholder = Splice.placeholder(own, "");
    placeholder.getConf().setStatistics(Splice.copy(last.getStatistics()));
    Splice.link(input, placeholder);
    Operator<?> end = addFilters(placeholder);
    Splice.moveChildren(last, end);
    OutputBatch batch = new OutputBatch(desc, vertex.conf());
    vertex.vectorizeFor(placeholder, unused -> batch.plain());
    BaseWork work = vertex.work();
    vertex.plantAfterVectorizer(
        () -> {
          if (work.getVectorMode()) {
            desc.outputBatch = batch.layout();
            Splice.substitute(Splice.find(work, placeholder.getConf()), own);
            Slices.plantBefore((VectorSelectOperator) parentOf(own));
          } else {
            restore(input, end);
          }
        });
  }

  private Operator<?> addFilters(Operator<?> placeholder) {
    Operator<?> end = placeholder;
    for (ExprNodeDesc condition : conditions) {
      Operator<?> filter =
          OperatorFactory.get(
              call.getCompilationOpContext(), new FilterDesc(condition, false), end.getSchema());
      filter.getConf().setStatistics(Splice.copy(last.getStatistics()));
      Splice.link(end, filter);
      end = filter;
    }
    return end;
  }

  private void restore(Operator<?> input, Operator<?> end) {
    Operator<? extends OperatorDesc> parent = parentOf(input);
    parent.replaceChild(input, first);
    first.setParentOperators(new ArrayList<>(Collections.singleton(parent)));
    Splice.moveChildren(end, last);
  }
}
