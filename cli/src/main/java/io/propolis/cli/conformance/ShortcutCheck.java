package io.propolis.cli.conformance;

import io.propolis.exec.function.Shortcuts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;

/** Compares the shortcuts of Propolis with row mode. The adaptor gets the rows that they leave. */
final class ShortcutCheck {
  private static final Pattern FORMS =
      Pattern.compile(
          "(?i)`?(get_json_object|regexp_(extract|replace)|split|str_to_map|concat(_ws)?|substr"
              + "|[lr]pad|replace|instr|md5|date_(format|add|sub)|from_unixtime|(to_)?unix_timestamp"
              + "|to_date|datediff|year|month|day|weekofyear|hour|minute|second|add_months|last_day"
              + "|size|array_contains|(from|to)_utc_timestamp)`?\\(.*|CAST.* AS (DATE|TIMESTAMP|STRING)\\)");

  private final HiveConf adapting;
  private final RowMode rowMode;
  private final Findings findings;

  ShortcutCheck(HiveConf conf, Findings findings) {
    this.findings = findings;
    adapting = FunctionCheck.adapting(conf);
    rowMode = new RowMode(conf);
  }

  void check(String form) {
    if (FORMS.matcher(form).matches()) {
      Calls.of(form).forEach(call -> variantsOf(call).forEach(operands -> check(call, operands)));
    }
  }

  /** The first operand is a column. The others are too, or constants, each value in its turn. */
  private Set<List<String>> variantsOf(Call call) {
    Set<List<String>> variants = new LinkedHashSet<>(List.of(call.columns(), call.withConstants()));
    boolean isCovered =
        variants.stream().anyMatch(it -> call.vectorizable(it).filter(this::isCovered).isPresent());
    for (int i = 1; isCovered && i < call.types().size(); i++) {
      for (String constant : call.constants(i)) {
        List<String> operands = new ArrayList<>(call.withConstants());
        operands.set(i, constant);
        if (Calls.isAffordable(call, i, constant)) {
          variants.add(operands);
        }
      }
    }
    return variants;
  }

  private boolean isCovered(Object expression) {
    return expression instanceof ExprNodeGenericFuncDesc call
        && new Shortcuts(adapting).covers(call);
  }

  private void check(Call call, List<String> operands) {
    call.vectorizable(operands)
        .filter(this::isCovered)
        .ifPresent(
            expression -> {
              findings.count();
              new Trial(call, operands, expression, rowMode)
                  .differenceOfShortcut(adapting)
                  .map(it -> new Disagreement(call.subject(), call.signature(), it, false))
                  .ifPresent(findings::add);
            });
  }
}
