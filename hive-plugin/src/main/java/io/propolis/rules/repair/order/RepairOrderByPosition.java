package io.propolis.rules.repair.order;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.OpParseContext;
import org.apache.hadoop.hive.ql.parse.QB;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code ORDER BY 1} mean the first column wherever CBO does not plan the sort.
 *
 * <p>While CBO is enabled, Hive's analyzer leaves positions to it. But CBO passes over a statement
 * with TABLESAMPLE or TRANSFORM, for instance, and over the branches of a multi-insert. The number
 * is then a constant, and nothing is sorted. SORT BY and CLUSTER BY fare alike.
 *
 * <p>While the analyzer builds the shuffle, each position is replaced by a node that holds the
 * column itself, since a column may have no name, or share it.
 *
 * <p>The repair obeys {@code hive.orderby.position.alias}. A number beyond the select list stays a
 * constant. So does one in DISTRIBUTE BY, which scripts use to get a single reducer.
 */
public final class RepairOrderByPosition extends WovenRepair {
  private static final String ANALYZER = "parse.SemanticAnalyzer";

  public RepairOrderByPosition() {
    super(
        "Sorts by the column that a number names, also without CBO",
        JoinPoint.ql(
            ANALYZER,
            named("genReduceSinkPlan").and(takesArgument(0, String.class)),
            Shuffle.class),
        JoinPoint.ql(ANALYZER, named("genExprNodeDesc").and(takesArguments(2)), Key.class));
  }

  @Override
  public String ticket() {
    return "HIVE-30037";
  }

  /** Puts columns in the place of a query block's positions, and returns what undoes that. */
  public static Runnable resolve(QB block, String clause, OpParseContext input, HiveConf conf) {
    List<Runnable> undo = new ArrayList<>();
    if (conf.getBoolean("hive.orderby.position.alias", true)
        || conf.getBoolean("hive.groupby.orderby.position.alias", false)) {
      List<ColumnInfo> columns = input.getRowResolver().getColumnInfos();
      for (SortPosition key : SortPosition.of(block, clause)) {
        if (key.column() < columns.size() && acts(RepairOrderByPosition.class)) {
          undo.add(key.replaceBy(new Resolved(columns.get(key.column()))));
        }
      }
    }
    return () -> undo.forEach(Runnable::run);
  }

  /** Returns the column that a node holds, or null for a node of Hive's. */
  public static @Nullable ExprNodeDesc columnOf(ASTNode node) {
    return node instanceof Resolved ? new ExprNodeColumnDesc(((Resolved) node).column) : null;
  }

  private static final class Resolved extends ASTNode {
    private static final long serialVersionUID = 1L;

    private final ColumnInfo column;

    Resolved(ColumnInfo column) {
      this.column = column;
    }

    /** A node without a token would count as a list of its children. */
    @Override
    public boolean isNil() {
      return false;
    }
  }

  static final class Shuffle {
    @Advice.OnMethodEnter
    static Runnable enter(
        @Advice.Argument(0) String clause,
        @Advice.Argument(1) QB block,
        @Advice.Argument(2) Operator<?> input,
        @Advice.FieldValue("opParseCtx") Map<Operator<?>, OpParseContext> contexts,
        @Advice.FieldValue("conf") HiveConf conf) {
      return resolve(block, clause, Objects.requireNonNull(contexts.get(input)), conf);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter Runnable undo) {
      undo.run();
    }
  }

  static final class Key {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable ExprNodeDesc enter(@Advice.Argument(0) ASTNode node) {
      return columnOf(node);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Enter @Nullable ExprNodeDesc column,
        @Advice.Return(readOnly = false) ExprNodeDesc result) {
      if (column != null) {
        result = column;
      }
    }
  }
}
