package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/**
 * Answers questions about a table from some of its rows. Expressions are on the columns of its
 * scan, and have no SEARCH. An answer is empty if a column or a function is out of reach.
 */
public interface Sample {
  /** Returns what the statement's size makes it worth reading rows for. */
  Effort effort();

  /** Returns whether an expression is of a kind that may be run on sampled rows. */
  boolean canEvaluate(RexNode expression);

  /** Describes a field of a struct, or a map's entry for a constant key. */
  default Optional<Column> field(RexNode field) {
    return Optional.empty();
  }

  /** Estimates the fraction of the rows that pass all conjuncts. */
  Optional<Estimate> fraction(List<RexNode> conjuncts);

  /** Estimates the distinct combinations of some values among the rows that pass all conjuncts. */
  Optional<Estimate> distinct(List<RexNode> values, List<RexNode> conjuncts);

  /** Estimates the fraction of the rows that hold the most common combination without a NULL. */
  Optional<Estimate> mostCommon(List<RexNode> values);
}
