package io.propolis.cli.conformance;

import static io.propolis.cli.conformance.EdgeType.BOOLEAN;
import static io.propolis.cli.conformance.EdgeType.INT;
import static io.propolis.cli.conformance.EdgeType.STRING;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** Every way to call the functions in the registry of the Hive that runs. */
public final class Calls {
  /** They run code, read files or the session, or are only for Hive's own plans. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "reflect2?|java_method|in_file|current_.*|logged_in_user|surrogate_key|restrict_.*"
              + "|in_bloom_filter|bucket_number|grouping|internal_interval|cast_format|lead|lag"
              + "|unix_timestamp_.*|cardinality_violation|sq_count_check|enforce_constraint");

  /** Their result, or their time, grows with the value of an operand. */
  private static final Pattern GROWING =
      Pattern.compile("(repeat|space|[lr]pad|format_number|array_repeat|b?round|trunc)\\(.*");

  /** What has a syntax of its own, and is not called by its name in the registry. */
  private static final List<String> SYNTAX =
      List.of(
          "-%s",
          "+%s",
          "~%s",
          "NOT %s",
          "%s IS NULL",
          "%s IS NOT NULL",
          "%s IS TRUE",
          "%s IS NOT FALSE",
          "%s[%s]",
          "%s.a",
          "%s AND %s",
          "%s OR %s",
          "%s AND %s AND %s",
          "%s OR %s OR %s",
          "%s BETWEEN %s AND %s",
          "%s NOT BETWEEN %s AND %s",
          "%s IN (%s, %s)",
          "%s NOT IN (%s, %s)",
          "(%s, 1) IN ((%s, 1), (%s, 1))",
          "CASE WHEN %s THEN %s END",
          "CASE WHEN %s THEN %s ELSE %s END",
          "CAST(%s AS STRING FORMAT 'YYYY-MM-DD HH24:MI')",
          "CAST(%s AS DATE FORMAT 'YYYY-MM-DD')",
          "CAST(%s AS TIMESTAMP FORMAT 'YYYY-MM-DD HH24:MI:SS')",
          "CAST(%s AS CHAR(2))",
          "CAST(%s AS VARCHAR(2))",
          "CAST(%s AS DECIMAL(4,1))");

  private static final String WITH_SYNTAX =
      "(Generic)?UDF(OP(And|Or|Not|Null|NotNull)|In|Between|When|Case|To(Boolean|Byte|Short"
          + "|Integer|Long|Float|Double|String|Decimal|Char|Varchar|Binary|Date))";

  private Calls() {}

  /** The names of the built-in functions of one kind, with one name for each class. */
  static List<String> names(Predicate<FunctionInfo> kind) {
    Map<Class<?>, String> names = new HashMap<>();
    for (String name : new TreeSet<>(FunctionRegistry.getFunctionNames())) {
      try {
        FunctionInfo function = FunctionRegistry.getFunctionInfo(name);
        if (function != null && function.isBuiltIn() && kind.test(function)) {
          Class<?> type = function.getFunctionClass();
          boolean isOwnName =
              StringUtils.endsWithIgnoreCase(type.getName(), "UDF" + name.replace("_", ""));
          names.merge(type, name, (earlier, synonym) -> isOwnName ? synonym : earlier);
        }
      } catch (SemanticException e) {
        throw new IllegalStateException("Hive cannot load its function " + name, e);
      }
    }
    return names.values().stream().sorted().toList();
  }

  /** The forms of all deterministic functions, with up to four operands. */
  public static List<String> forms() {
    List<String> forms = new ArrayList<>(SYNTAX);
    Stream.of(EdgeType.values())
        .filter(type -> !type.isNested())
        .forEach(type -> forms.add(type.cast("%s")));
    for (String name :
        names(
            it ->
                it.isGenericUDF()
                    && FunctionRegistry.isDeterministic(it.getGenericUDF())
                    && !it.getFunctionClass().getSimpleName().matches(WITH_SYNTAX))) {
      if (name.matches("[^a-z]+|div|like|regexp")) {
        forms.add("%s " + name.replace("%", "%%") + " %s");
      } else if (!LEFT_OUT.matcher(name).matches()) {
        for (int operands = 1; operands <= 4; operands++) {
          forms.add(name + "(" + String.join(", ", Collections.nCopies(operands, "%s")) + ")");
        }
      }
    }
    return forms;
  }

  /** The calls of a form that Hive accepts, on columns or with constants. */
  public static List<Call> of(String form) {
    return candidates(form).stream()
        .filter(
            call ->
                Stream.of(call.columns(), call.withConstants())
                    .distinct()
                    .anyMatch(it -> RowMode.compile(call.sql(it), call.types()).isPresent()))
        .toList();
  }

  /**
   * Gives a form every type of operand, and every pair of types. A third and a fourth operand have
   * the type of an earlier one, INT or STRING. Hive will refuse most of these.
   */
  private static List<Call> candidates(String form) {
    int operands = form.replace("%%", "").split("%s", -1).length - 1;
    Set<List<EdgeType>> signatures = new LinkedHashSet<>();
    for (EdgeType a : EdgeType.values()) {
      if (operands == 1) {
        signatures.add(List.of(a));
      }
      for (EdgeType b : operands == 2 ? List.of(EdgeType.values()) : List.of(a, INT, STRING)) {
        switch (operands) {
          case 2 -> signatures.add(List.of(a, b));
          case 3 -> {
            Stream.of(b, INT, STRING).forEach(c -> signatures.add(List.of(a, b, c)));
            signatures.addAll(List.of(List.of(BOOLEAN, a, b), List.of(b, a, a)));
          }
          case 4 -> signatures.addAll(List.of(List.of(a, b, b, b), List.of(a, b, INT, b)));
          default -> {}
        }
      }
    }
    if (form.matches("%s( (AND|OR) %s)+")) {
      // Hive would only cast the others.
      signatures.removeIf(types -> !Set.copyOf(types).equals(Set.of(BOOLEAN)));
    }
    return signatures.stream().map(types -> new Call(form, types)).toList();
  }

  /** Returns whether an operand is safe to pass: {@code space(2147483647)} is not. */
  public static boolean isAffordable(Call call, int operand, String literal) {
    return !GROWING.matcher(call.form()).matches()
        || (operand == 0 && !call.form().startsWith("space"))
        || !literal.matches("(?s).*'-?(\\d{4}|[\\d.]+e\\d|Inf).*");
  }
}
