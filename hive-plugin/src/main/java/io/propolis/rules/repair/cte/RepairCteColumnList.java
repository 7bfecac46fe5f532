package io.propolis.rules.repair.cte;

import io.propolis.weave.Current.Slot;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.OpParseContext;
import org.apache.hadoop.hive.ql.parse.QB;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.jspecify.annotations.Nullable;

/**
 * Gives a CTE the names of its column list, as in {@code WITH t(a, b) AS (…)}. Hive reads that list
 * only where CBO plans the CTE inside its reader. A materialized CTE, and any without CBO, keeps
 * the names of its own select list. So a reader fails, or gets another column.
 *
 * <p>The repair renames the last operator's columns, before the analyzer makes a subquery or a
 * temporary table of them.
 */
public final class RepairCteColumnList extends WovenRepair {
  private static final String ANALYZER = "parse.SemanticAnalyzer";

  /** The column list of the CTE that Hive is materializing. */
  private static final Slot<ASTNode> MATERIALIZED = new Slot<>(ASTNode.class);

  public RepairCteColumnList() {
    super(
        "Applies a CTE's column list also if it is materialized, or planned without CBO",
        JoinPoint.ql(ANALYZER, "materializeCTE", Materializing.class),
        JoinPoint.ql("parse.CalcitePlanner", "materializeCTE", Materializing.class),
        JoinPoint.ql(ANALYZER, "genFileSinkPlan", Sink.class),
        JoinPoint.ql(ANALYZER, "genBodyPlan", Body.class));
  }

  @Override
  public String ticket() {
    return "HIVE-28208";
  }

  @Override
  public boolean changesColumns() {
    return true;
  }

  /** Takes Hive's private description of a CTE, and returns what ends its materialization. */
  public static Runnable materializing(Object cte) {
    ASTNode outer = MATERIALIZED.get();
    try {
      MATERIALIZED.set((ASTNode) FieldUtils.readField(cte, "withColList", true));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return () -> MATERIALIZED.set(outer);
  }

  /** Names the columns of the table that is being created, if it holds a CTE. */
  public static void nameTable(@Nullable OpParseContext rows) {
    rename(rows, MATERIALIZED.get());
  }

  /** A list may be shorter than the row. One that CBO would refuse stays without effect. */
  public static void rename(@Nullable OpParseContext rows, @Nullable ASTNode list) {
    if (rows == null || list == null) {
      return;
    }
    List<String> names = new ArrayList<>();
    list.getChildren().forEach(it -> names.add(((ASTNode) it).getText().toLowerCase(Locale.ROOT)));
    RowResolver old = rows.getRowResolver();
    List<ColumnInfo> columns = old.getColumnInfos();
    List<String> own = new ArrayList<>();
    columns.forEach(column -> own.add(nameOf(column, old)));
    if (names.size() > own.size()
        || new HashSet<>(names).size() < names.size()
        || names.equals(own.subList(0, names.size()))
        || !acts(RepairCteColumnList.class)) {
      return;
    }
    for (int i = names.size(); i < columns.size(); i++) {
      names.add(names.contains(own.get(i)) ? columns.get(i).getInternalName() : own.get(i));
    }
    RowResolver renamed = new RowResolver();
    for (int i = 0; i < columns.size(); i++) {
      renamed.put("cte", names.get(i), columns.get(i));
    }
    rows.setRowResolver(renamed);
  }

  /** Under an empty table alias, Hive files a column by the text of its expression. */
  private static String nameOf(ColumnInfo column, RowResolver resolver) {
    String[] name = resolver.reverseLookup(column.getInternalName());
    return "".equals(name[0]) || name[1] == null ? column.getInternalName() : name[1];
  }

  static final class Materializing {
    @Advice.OnMethodEnter
    static Runnable enter(@Advice.Argument(1) Object cte) {
      return materializing(cte);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter Runnable end) {
      end.run();
    }
  }

  static final class Sink {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(2) Operator<?> input,
        @Advice.FieldValue("opParseCtx") Map<Operator<?>, OpParseContext> contexts) {
      nameTable(contexts.get(input));
    }
  }

  static final class Body {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) QB block,
        @Advice.Return Operator<?> last,
        @Advice.FieldValue("opParseCtx") Map<Operator<?>, OpParseContext> contexts) {
      rename(contexts.get(last), block.getParseInfo().getColAliases());
    }
  }
}
