package io.propolis.api;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * The calls that differ between the Calcite of Hive 4.0 (1.25) and that of later Hives (1.33). A
 * rule that uses these, and builds literals with {@link RexBuilder} rather than {@code
 * RelBuilder.literal}, runs on all of them.
 */
public final class Portable {
  private static final Optional<Method> EXPAND_SEARCH =
      Arrays.stream(RexUtil.class.getMethods())
          .filter(method -> method.getName().equals("expandSearch"))
          .filter(method -> method.getParameterCount() == 3)
          .findFirst();

  private Portable() {}

  /**
   * Returns whether an expression is a {@code SEARCH}, into which later Calcites fold the
   * comparisons of one operand with constants.
   */
  public static boolean isSearch(RexNode expression) {
    return expression.getKind().name().equals("SEARCH");
  }

  /** Returns what a {@code SEARCH} gives if its operand is NULL; empty for NULL. */
  public static Optional<Boolean> searchOfNull(RexCall search) {
    Object ranges = Objects.requireNonNull(((RexLiteral) search.getOperands().get(1)).getValue());
    try {
      String nullAs = String.valueOf(ranges.getClass().getField("nullAs").get(ranges));
      return nullAs.equals("UNKNOWN") ? Optional.empty() : Optional.of(nullAs.equals("TRUE"));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read SEARCH", e);
    }
  }

  /** Spells every {@code SEARCH} out as comparisons under AND and OR. */
  public static RexNode expandSearch(RexBuilder rexBuilder, RexNode expression) {
    if (!EXPAND_SEARCH.isPresent()) {
      return expression;
    }
    try {
      return (RexNode) EXPAND_SEARCH.get().invoke(null, rexBuilder, null, expression);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot expand SEARCH", e);
    }
  }
}
