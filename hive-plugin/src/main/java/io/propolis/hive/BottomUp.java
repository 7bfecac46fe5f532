package io.propolis.hive;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;

/** Edits each operator of a plan once, after its inputs. What is shared stays shared. */
final class BottomUp {
  private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();
  private final UnaryOperator<RelNode> edit;

  private BottomUp(UnaryOperator<RelNode> edit) {
    this.edit = edit;
  }

  static RelNode edit(RelNode plan, UnaryOperator<RelNode> edit) {
    return new BottomUp(edit).visit(plan);
  }

  private RelNode visit(RelNode rel) {
    RelNode result = done.get(rel);
    if (result == null) {
      List<RelNode> inputs = rel.getInputs().stream().map(this::visit).collect(Collectors.toList());
      result =
          edit.apply(inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs));
      done.put(rel, result);
    }
    return result;
  }
}
