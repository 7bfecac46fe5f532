package io.propolis.safety;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.PhysicalRule;
import io.propolis.api.Vertex;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** A third party's physical rules, all off until a test names one. */
public class PhysicalFaults implements PassProvider {
  private abstract static class OnFilter extends PhysicalRule<FilterOperator> {
    OnFilter() {
      super("faults", "Meddles with the vertex of a filter", false);
    }

    @Override
    public Optional<FilterOperator> match(Vertex vertex) {
      return vertex.operators().stream()
          .filter(FilterOperator.class::isInstance)
          .map(FilterOperator.class::cast)
          .findFirst();
    }

    @Override
    public void apply(FilterOperator filter, Vertex vertex) {
      vertex.runInRowMode();
    }
  }

  private static final class FilterInRowMode extends OnFilter {}

  private static final class ThrowWhileMatching extends OnFilter {
    @Override
    public Optional<FilterOperator> match(Vertex vertex) {
      throw new IllegalStateException("cannot match");
    }
  }

  private static final class ThrowHalfWay extends OnFilter {
    @Override
    public void apply(FilterOperator filter, Vertex vertex) {
      super.apply(filter, vertex);
      throw new IllegalStateException("cannot finish");
    }
  }

  private static final class BreakFilter extends OnFilter {
    @Override
    public void apply(FilterOperator filter, Vertex vertex) {
      super.apply(filter, vertex);
      filter
          .getConf()
          .setPredicate(
              new ExprNodeColumnDesc(TypeInfoFactory.booleanTypeInfo, "absent", "t", false));
    }
  }

  @Override
  public List<Pass> passes() {
    return List.of();
  }

  @Override
  public List<PhysicalRule<?>> physicalRules() {
    return List.of(
        new FilterInRowMode(), new ThrowWhileMatching(), new ThrowHalfWay(), new BreakFilter());
  }
}
