package io.propolis.rules.workaround.ast;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.plan.LateralViews;
import io.propolis.api.plan.Projections;
import io.propolis.weave.Workaround;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;

/**
 * Gives a lateral view's input the column names that the view remembers. Rules are free to rename
 * columns, but in Hive's AST the view finds them by name. A view that a join reads gets a
 * projection too, since the AST can join it only as a subquery with a name of its own.
 */
public final class LateralViewNames extends Workaround {
  public LateralViewNames() {
    super(
        Scope.CHANGED_PLANS,
        "Hive seeks a lateral view's input under old names, and cannot join a bare one");
  }

  @Override
  public List<Place> places() {
    return Collections.singletonList(Place.after(Phase.POST_JOIN));
  }

  @Override
  public RelNode edit(RelNode rel) {
    if (rel instanceof Join && rel.getInputs().stream().anyMatch(LateralViews::isOne)) {
      List<RelNode> inputs = new ArrayList<>(rel.getInputs());
      inputs.replaceAll(it -> LateralViews.isOne(it) ? Projections.identity(it) : it);
      return rel.copy(rel.getTraitSet(), inputs);
    }
    if (!LateralViews.isOne(rel)) {
      return rel;
    }
    RelNode input = rel.getInput(0);
    List<String> present = input.getRowType().getFieldNames();
    List<String> wanted = rel.getRowType().getFieldNames().subList(0, present.size());
    if (wanted.equals(present)) {
      return rel;
    }
    return rel.copy(
        rel.getTraitSet(), Collections.singletonList(Projections.renamed(input, wanted)));
  }
}
