package io.propolis.rules.repair.subquery;

import io.propolis.api.plan.OuterColumns;
import io.propolis.hive.statement.AstNodes;
import io.propolis.hive.statement.Tokens;
import io.propolis.weave.Current.Slot;
import java.util.Map;
import java.util.Objects;
import net.bytebuddy.asm.Advice;
import org.antlr.runtime.tree.Tree;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.lib.Node;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.type.JoinTypeCheckCtx;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.jspecify.annotations.Nullable;

/**
 * The rows around the subquery that Hive is reading, and the names of their columns.
 *
 * <p>Hive resolves an outer column only in the WHERE, ON and select list of a subquery's own block,
 * and only from the block right around it. Inside an {@link EvaluatedExists} it is resolved here
 * instead: in any clause, from the nearest block that has it.
 */
public final class OuterScope {
  private static final Slot<OuterScope> CURRENT = new Slot<>(OuterScope.class);

  private final @Nullable OuterScope outer = CURRENT.get();
  private final int level = outer == null ? 0 : outer.level + 1;
  private final RelNode rows;
  private final RowResolver names;

  /** The subquery under way, if Hive would not have read it. */
  @Nullable EvaluatedExists evaluated;

  private OuterScope(RelNode rows, RowResolver names) {
    this.rows = rows;
    this.names = names;
  }

  /** Hive starts on the subqueries of one expression. */
  public static OuterScope open(RelNode rows, Map<RelNode, RowResolver> names) {
    OuterScope scope = new OuterScope(rows, Objects.requireNonNull(names.get(rows)));
    CURRENT.set(scope);
    return scope;
  }

  public void close() {
    CURRENT.set(outer);
  }

  static @Nullable OuterScope current() {
    return CURRENT.get();
  }

  /** Returns whether Hive is somewhere inside an EXISTS that it would not have read. */
  public static boolean resolvesNames() {
    OuterScope scope = current();
    while (scope != null && scope.evaluated == null) {
      scope = scope.outer;
    }
    return scope != null;
  }

  /** Returns what a node of the AST stands for, if that is a value of an outer row. */
  public static @Nullable RexNode resolve(ASTNode node, TypeCheckCtx context) {
    RowResolver own = context.getInputRR();
    if (!resolvesNames() || own == null || context.getRexBuilder() == null || reads(node, own)) {
      return null;
    }
    int distance = 0;
    for (OuterScope scope = current(); scope != null; scope = scope.outer) {
      if (isQualifier(node) && scope.names.hasTableAlias(nameOf(node))) {
        // The dot is resolved next. Hive waits for that, except in ON, where any value will do.
        return context instanceof JoinTypeCheckCtx
            ? context.getRexBuilder().makeLiteral(true)
            : null;
      }
      ColumnInfo column = scope.find(node);
      if (column != null) {
        return OuterColumns.reference(
            scope.rows, scope.names.getPosition(column.getInternalName()), scope.level, distance);
      }
      if (reads(node, scope.names)) {
        return null;
      }
      distance++;
    }
    return null;
  }

  /** Returns whether the rows around have an aggregate of qualified columns as a column. */
  static boolean computes(ASTNode call) {
    boolean qualified =
        !AstNodes.holds(call, it -> Tokens.is(it, "TOK_TABLE_OR_COL") && !isQualifier(it));
    OuterScope scope = current();
    while (scope != null && scope.find(call) == null) {
      scope = scope.outer;
    }
    return qualified && scope != null;
  }

  /** Above a GROUP BY, whole expressions are columns: its keys and its aggregate functions. */
  private @Nullable ColumnInfo find(ASTNode node) {
    try {
      ColumnInfo computed = names.getIsExprResolver() ? names.getExpression(node) : null;
      if (computed != null) {
        return computed;
      }
      if (Tokens.is(node, "TOK_TABLE_OR_COL")) {
        return names.get(null, nameOf(node));
      }
      return Tokens.is(node, "DOT") && Tokens.is(node.getChild(0), "TOK_TABLE_OR_COL")
          ? names.get(nameOf(node.getChild(0)), text(node.getChild(1)))
          : null;
    } catch (SemanticException ambiguous) {
      return null;
    }
  }

  /** Returns whether an expression names a column or a table of some rows. */
  private static boolean reads(Tree expression, RowResolver names) {
    return AstNodes.holds(
        expression, part -> Tokens.is(part, "TOK_TABLE_OR_COL") && declares(names, nameOf(part)));
  }

  private static boolean declares(RowResolver names, String name) {
    try {
      return names.hasTableAlias(name) || names.get(null, name) != null;
    } catch (SemanticException ambiguous) {
      return true;
    }
  }

  private static boolean isQualifier(Tree node) {
    return Tokens.is(node, "TOK_TABLE_OR_COL")
        && node.getParent() != null
        && Tokens.is(node.getParent(), "DOT");
  }

  static String nameOf(Tree tableOrColumn) {
    return text(tableOrColumn.getChild(0));
  }

  private static String text(Tree identifier) {
    return BaseSemanticAnalyzer.unescapeIdentifier(identifier.getText());
  }

  static final class Subqueries {
    @Advice.OnMethodEnter
    static OuterScope enter(
        @Advice.Argument(2) RelNode rows,
        @Advice.FieldValue("relToHiveRR") Map<RelNode, RowResolver> names) {
      return open(rows, names);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter OuterScope scope) {
      scope.close();
    }
  }

  /** Hive asks this method first about every node, whether the rows have it as a column. */
  static final class Expression {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Node node,
        @Advice.Argument(1) Object context,
        @Advice.Return(readOnly = false) @Nullable Object value) {
      if (value == null) {
        value = resolve((ASTNode) node, (TypeCheckCtx) context);
      }
    }
  }

  /** But not about a name in ON. */
  static final class JoinColumn {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable Object enter(
        @Advice.Argument(0) Node node, @Advice.Argument(2) Object context) {
      return resolve((ASTNode) node, (TypeCheckCtx) context);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Enter @Nullable Object outer, @Advice.Return(readOnly = false) Object value) {
      if (outer != null) {
        value = outer;
      }
    }
  }

  /** The trimmer's first run finds the columns to authorize, those of a view among them. */
  static final class Trimming {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) RelNode reader,
        @Advice.Argument(value = 2, readOnly = false) ImmutableBitSet columns) {
      columns = columns.union(OuterColumns.readBelow(reader));
    }
  }

  /** Hive checks a subquery for what its own decorrelator cannot do. */
  static final class Restrictions {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter() {
      return resolvesNames();
    }
  }
}
