package io.propolis.hive;

import io.propolis.api.Portable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Hive 4.1 and 4.2 spell {@code SEARCH} out before they turn a plan into an AST, but forget the
 * conditions of semi and anti joins. Their own plans seldom have it there; rewritten ones may.
 */
final class LeftoverSearch {
  private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();

  private LeftoverSearch() {}

  static RelNode expandIn(RelNode plan) {
    return new LeftoverSearch().expand(plan);
  }

  private RelNode expand(RelNode rel) {
    RelNode result = done.get(rel);
    if (result == null) {
      List<RelNode> inputs =
          rel.getInputs().stream().map(this::expand).collect(Collectors.toList());
      result = inputs.equals(rel.getInputs()) ? rel : rel.copy(rel.getTraitSet(), inputs);
      if (result instanceof Join && !((Join) result).getJoinType().projectsRight()) {
        result = expandCondition((Join) result);
      }
      done.put(rel, result);
    }
    return result;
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
}
