package io.propolis.cli.conformance;

import io.propolis.cli.conformance.VectorMode.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * A function, operator or cast with the types of its operands.
 *
 * @param form its SQL, with {@code %s} for each operand
 */
public record Call(String form, List<EdgeType> types) {
  /** Patterns, formats and names, which functions want as constants. */
  private static final List<String> PATTERNS =
      List.of(
          "'MM'",
          "'YEAR'",
          "'Q'",
          "'MO'",
          "'yyyy-MM-dd'",
          "'yyyy-MM-dd HH:mm:ss.SSS'",
          "'YYYY-ww'",
          "'UTF-8'",
          "'Asia/Kolkata'",
          "'$.a'",
          "'%'",
          "'%c'",
          "'%b%'",
          "'a%c'",
          "'%a%c%'",
          "'a%a'",
          "'%😀%'",
          "'___'",
          "'a\\\\_%'",
          "'%\\\\%'",
          "'^a.c$'",
          "'(a)|b*'",
          "'.'");

  /** The constants to try for an operand. */
  public List<String> constants(int operand) {
    List<String> constants = new ArrayList<>(types.get(operand).literals());
    if (operand > 0 && types.get(operand) == EdgeType.STRING) {
      constants.addAll(PATTERNS);
    }
    return constants;
  }

  /** The names of the columns that stand for the operands. */
  public List<String> columns() {
    return IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList();
  }

  /** The first operand as a column, and ordinary constants for the others. */
  List<String> withConstants() {
    return IntStream.range(0, types.size())
        .mapToObj(i -> i == 0 ? "c0" : constants(i).get(0))
        .toList();
  }

  public String sql(List<String> operands) {
    return form.formatted(operands.toArray());
  }

  /** Returns nothing if Hive refuses these operands, each a constant or one of the columns. */
  public Optional<String> resultType(List<String> operands) {
    return RowMode.compile(sql(operands), types).map(ExprNodeDesc::getTypeString);
  }

  /** Returns whether Hive vectorizes it without the adaptor, on columns or with constants. */
  public boolean hasVectorizedCode() {
    return hasVectorizedCode(columns()) || hasVectorizedCode(withConstants());
  }

  boolean hasVectorizedCode(List<String> operands) {
    return vectorizable(operands)
        .flatMap(it -> VectorMode.of(it, types, Use.SELECT, false, SessionState.getSessionConf()))
        .filter(it -> !it.usesAdaptor())
        .isPresent();
  }

  /** Compiles it, unless Hive refuses it, folds it, or runs one of its types in row mode alone. */
  Optional<ExprNodeDesc> vectorizable(List<String> operands) {
    return RowMode.compile(sql(operands), types)
        .filter(it -> !(it instanceof ExprNodeConstantDesc) && VectorMode.hasTypesFor(it));
  }

  /** The form with a blank for each operand. */
  String subject() {
    return sql(Collections.nCopies(types.size(), "_"));
  }

  String signature() {
    return types.stream().map(EdgeType::sql).collect(Collectors.joining(", "));
  }
}
