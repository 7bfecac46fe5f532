package io.propolis.rules.common;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewForwardDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/**
 * Finds which fields of a scan's structs are read. Hive keeps such a list too, but does not add to
 * it when it shares the scan with another.
 */
public final class FieldPaths {
  private final Set<String> read = new TreeSet<>();

  private FieldPaths() {}

  /** Lists columns, and fields such as {@code s.a.b}, each of which is read whole. */
  public static Set<String> readFrom(TableScanOperator scan) {
    FieldPaths paths = new FieldPaths();
    Map<String, String> columns = new HashMap<>();
    scan.getNeededColumns().forEach(name -> columns.put(name, name));
    paths.followChildren(scan, columns);
    Set<String> all = new TreeSet<>(paths.read);
    paths.read.removeIf(path -> all.stream().anyMatch(outer -> path.startsWith(outer + ".")));
    return paths.read;
  }

  /** Takes the path that each of an operator's outputs stands for, if it is one. */
  private void followChildren(Operator<?> parent, Map<String, String> outputs) {
    if (parent.getNumChild() == 0) {
      read.addAll(outputs.values());
    } else {
      parent.getChildOperators().forEach(child -> follow(child, outputs));
    }
  }

  private void follow(Operator<?> operator, Map<String, String> inputs) {
    Object desc = operator.getConf();
    if (desc instanceof FilterDesc) {
      use(((FilterDesc) desc).getPredicate(), inputs);
      followChildren(operator, inputs);
    } else if (desc instanceof LateralViewForwardDesc) {
      followChildren(operator, inputs);
    } else if (desc instanceof SelectDesc && !((SelectDesc) desc).isSelStarNoCompute()) {
      followChildren(operator, select((SelectDesc) desc, inputs));
    } else {
      read.addAll(inputs.values());
    }
  }

  private Map<String, String> select(SelectDesc select, Map<String, String> inputs) {
    Map<String, String> outputs = new HashMap<>();
    List<ExprNodeDesc> columns = select.getColList();
    for (int i = 0; i < columns.size(); i++) {
      Optional<String> path = pathOf(columns.get(i), inputs);
      if (path.isPresent()) {
        outputs.put(select.getOutputColumnNames().get(i), path.get());
      } else {
        use(columns.get(i), inputs);
      }
    }
    return outputs;
  }

  private void use(ExprNodeDesc expression, Map<String, String> inputs) {
    Optional<String> path = pathOf(expression, inputs);
    if (path.isPresent()) {
      read.add(path.get());
    } else if (expression.getChildren() != null) {
      expression.getChildren().forEach(operand -> use(operand, inputs));
    }
  }

  /** A dot or a comma in a name would break the list. */
  private static Optional<String> pathOf(ExprNodeDesc expression, Map<String, String> inputs) {
    if (expression instanceof ExprNodeFieldDesc) {
      ExprNodeFieldDesc field = (ExprNodeFieldDesc) expression;
      return field.getIsList() || !field.getFieldName().matches("\\w+")
          ? Optional.empty()
          : pathOf(field.getDesc(), inputs).map(path -> path + "." + field.getFieldName());
    }
    return expression instanceof ExprNodeColumnDesc
        ? Optional.ofNullable(inputs.get(((ExprNodeColumnDesc) expression).getColumn()))
        : Optional.empty();
  }
}
