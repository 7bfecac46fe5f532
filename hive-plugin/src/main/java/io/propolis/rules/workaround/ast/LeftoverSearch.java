package io.propolis.rules.workaround.ast;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Portable;
import io.propolis.weave.Workaround;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Spells {@code SEARCH} out where Hive 4.1 and 4.2 do not manage to. They forget the conditions of
 * semi and anti joins, and fail on a projected one that is never NULL, since its expansion has a
 * nullable type. Their own plans seldom have either; changed ones may.
 */
public final class LeftoverSearch extends Workaround {
  public LeftoverSearch() {
    super(Scope.CHANGED_PLANS, "Hive leaves SEARCH calls in the plan that it cannot translate");
  }

  @Override
  public List<Place> places() {
    return Arrays.asList(Place.before(Phase.POST_JOIN), Place.after(Phase.POST_JOIN));
  }

  @Override
  public RelNode edit(RelNode rel) {
    if (rel instanceof Join && !((Join) rel).getJoinType().projectsRight()) {
      return expandCondition((Join) rel);
    }
    return rel instanceof Project ? expandNeverNull((Project) rel) : rel;
  }

  private static RelNode expandCondition(Join join) {
    RexBuilder rexBuilder = join.getCluster().getRexBuilder();
    RexNode expanded = Portable.expandSearch(rexBuilder, join.getCondition());
    return expanded.equals(join.getCondition())
        ? join
        : join.copy(
            join.getTraitSet(),
            RexUtil.flatten(rexBuilder, expanded),
            join.getLeft(),
            join.getRight(),
            join.getJoinType(),
            false);
  }

  private static RelNode expandNeverNull(Project project) {
    RexBuilder rexBuilder = project.getCluster().getRexBuilder();
    List<RexNode> values = new ArrayList<>(project.getProjects());
    values.replaceAll(
        value ->
            Portable.isSearch(value) && !value.getType().isNullable()
                ? rexBuilder.makeCall(
                    SqlStdOperatorTable.IS_TRUE, Portable.expandSearch(rexBuilder, value))
                : value);
    return values.equals(project.getProjects())
        ? project
        : project.copy(project.getTraitSet(), project.getInput(), values, project.getRowType());
  }
}
