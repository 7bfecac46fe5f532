package io.propolis.hive;

import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.bytecode.assign.Assigner.Typing;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.metadata.RelMdUtil;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveRelDecorrelator;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.QBJoinTree;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** The code that is copied into Hive and Calcite to keep them from failing on a changed plan. */
// Assigning to a parameter is how advice replaces a result.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
final class DetourAdvice {
  private DetourAdvice() {}

  /**
   * The field trimmer replaces grouping keys by TRUE if all are literals and one is unused. It
   * counts on the uses of the others having been folded away.
   */
  static final class ConstantKeys {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Aggregate aggregate,
        @Advice.Argument(1) ImmutableBitSet used,
        @Advice.Return(readOnly = false) Aggregate trimmed) {
      if (used.intersects(ImmutableBitSet.range(aggregate.getGroupCount()))
          && Planning.current().hasChangedPlan()) {
        trimmed = aggregate;
      }
    }
  }

  /**
   * The field trimmer drops unused grouping keys that a primary key determines. It takes a key's
   * place in the input for its place in the output, which holds only if the keys come first.
   */
  static final class DeterminedKeys {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Aggregate aggregate,
        @Advice.Return(readOnly = false) ImmutableBitSet keys) {
      if (aggregate.getGroupSet().length() > aggregate.getGroupCount()
          && Planning.current().hasChangedPlan()) {
        keys = aggregate.getGroupSet();
      }
    }
  }

  /**
   * Hive's test of whether two parts can be computed once may ask about an operator that an earlier
   * merge has removed. The test changes nothing, and no is always a safe answer.
   */
  static final class SharedWork {
    @Advice.OnMethodExit(onThrowable = NullPointerException.class)
    static void exit(@Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      if (failure != null && Compilation.hasChangedPlan()) {
        failure = null;
      }
    }
  }

  /**
   * Shared work may send two inputs from one vertex to another, and one of them is then shuffled
   * again by the names of its columns. A constant may have no name. Hive takes this exception to
   * mean that the input cannot be shuffled again, and shares less.
   */
  static final class NamelessKey {
    @Advice.OnMethodExit
    static void exit(@Advice.Return @Nullable String name) throws SemanticException {
      if (name == null && Compilation.hasChangedPlan()) {
        throw new SemanticException("a constant has no column name");
      }
    }
  }

  /**
   * To share an input, Hive removes its twin from the end back to the first fork. A lateral view is
   * a fork that joins again, so the start of that twin would stay, and lead nowhere.
   */
  static final class SharedLateralView {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) Operator<?> operator, @Advice.Return(readOnly = false) boolean same) {
      if (operator instanceof LateralViewJoinOperator && Compilation.hasChangedPlan()) {
        same = false;
      }
    }
  }

  /**
   * The decorrelator gives up on the whole plan if any part is proven empty, which leaves the other
   * subqueries correlated. Its way with an operator that it does not know suits this one.
   */
  static final class DecorrelatedValues {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This HiveRelDecorrelator decorrelator,
        @Advice.Argument(0) RelNode values,
        @Advice.Return(readOnly = false, typing = Typing.DYNAMIC) @Nullable Object frame) {
      if (frame == null && Planning.current().hasChangedPlan()) {
        frame = decorrelator.decorrelateRel(values);
      }
    }
  }

  static final class JoinCondition {
    @Advice.OnMethodExit
    static void exit(@Advice.Argument(0) QBJoinTree join, @Advice.Argument(1) ASTNode part) {
      SemiJoinColumns.keep(join, part);
    }
  }

  static final class Between {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(value = 1, readOnly = false) ExprNodeDesc low,
        @Advice.Argument(value = 2, readOnly = false) ExprNodeDesc high) {
      low = WideBetween.narrowed(low);
      high = WideBetween.narrowed(high);
    }
  }

  /**
   * Calcite has no estimate for a table function, for one, and Hive throws without it. Calcite also
   * mixes up the columns of a predicate that it takes below an aggregate, and then trips over a
   * field of what is no struct.
   */
  static final class DistinctRows {
    @Advice.OnMethodExit(onThrowable = RuntimeException.class)
    static void exit(
        @Advice.This RelMetadataQuery metadata,
        @Advice.Argument(0) RelNode rel,
        @Advice.Return(readOnly = false) @Nullable Double rows,
        @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      boolean tripped =
          failure instanceof NullPointerException || failure instanceof IllegalArgumentException;
      if (rows == null && (failure == null || tripped) && Planning.current().hasChangedPlan()) {
        failure = null;
        rows = metadata.getRowCount(rel);
      }
    }
  }

  static final class Selectivity {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) @Nullable RexNode predicate,
        @Advice.Return(readOnly = false) @Nullable Double fraction) {
      if (fraction == null && Planning.current().hasChangedPlan()) {
        fraction = RelMdUtil.guessSelectivity(predicate);
      }
    }
  }
}
