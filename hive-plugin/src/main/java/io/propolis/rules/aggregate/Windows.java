package io.propolis.rules.aggregate;

import io.propolis.api.Hazards;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;

/** What the rules that replace windows share. */
final class Windows {
  private Windows() {}

  /** Lists the different window calls in some expressions. */
  static List<RexOver> of(List<RexNode> expressions) {
    List<RexOver> found = new ArrayList<>();
    for (RexNode expression : expressions) {
      replace(expression, over -> found.get(Terms.register(found, over)));
    }
    return found;
  }

  /** Replaces each window call in an expression. */
  static RexNode replace(RexNode expression, Function<RexOver, RexNode> replacement) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitOver(RexOver over) {
            return replacement.apply(over);
          }
        });
  }

  /** Returns the partition keys, without the constant that Hive gives a window that has none. */
  static List<RexNode> partitionKeys(RexOver over) {
    return over.getWindow().partitionKeys.stream()
        .filter(key -> !(key instanceof RexLiteral))
        .distinct()
        .collect(Collectors.toList());
  }

  /** Returns the order keys that can differ within a partition. */
  static List<RexFieldCollation> orderKeys(RexOver over) {
    RexWindow window = over.getWindow();
    return window.orderKeys.stream()
        .filter(key -> !(key.left instanceof RexLiteral || window.partitionKeys.contains(key.left)))
        .collect(Collectors.toList());
  }

  /** Returns a projection's input with only the columns that it reads. */
  static Remapped input(Project project) {
    return Remapped.select(project.getInput(), Expressions.columns(project.getProjects()));
  }

  /** Tests that a projection's input may be read twice, and its windows computed by grouping. */
  static Verdict canReadTwice(Project project) {
    return Verdict.require(
            project.getProjects().stream().allMatch(Hazards::isDeterministic),
            "an expression is not deterministic")
        .and(
            () -> Hazards.isRepeatable(project.getInput()),
            "the input could give other rows a second time");
  }

  /** Joins rows with their groups, comparing each key of theirs with that column of the groups. */
  static RelNode join(
      RelNode rows,
      List<RexNode> keys,
      RelNode groups,
      JoinRelType type,
      BinaryOperator<RexNode> comparison) {
    List<RexNode> columns = Terms.sideBySide(rows, groups);
    List<RexNode> conjuncts = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      conjuncts.add(comparison.apply(keys.get(i), columns.get(Subplans.width(rows) + i)));
    }
    return Joins.of(type, rows, groups, new Calls(rows).and(conjuncts));
  }
}
