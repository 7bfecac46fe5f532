package io.propolis.cli.fuzz.form;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Expr.Call;
import io.propolis.cli.fuzz.sql.Expr.Subquery;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Source.Join;
import java.util.Collections;

/** PREPARE and EXECUTE of a query with parameters, all of which are given as zero. */
public record Prepared() implements Form {
  public static final Operator AT_LEAST_PARAMETER = Operator.of("$0 >= ?", "$0 >= 0");

  static int parameters(Query query) {
    return (int)
        query
            .descendants(Call.class)
            .filter(call -> call.operator().equals(AT_LEAST_PARAMETER))
            .count();
  }

  @Override
  public String label() {
    return "PREPARE and EXECUTE";
  }

  @Override
  public Steps steps(Query query, int run) {
    return Steps.of(
        "PREPARE prepared" + run + " FROM " + query.statement(Dialect.HIVE),
        "EXECUTE prepared"
            + run
            + " USING "
            + String.join(", ", Collections.nCopies(parameters(query), "0")));
  }

  /** Hive cannot execute a prepared join. */
  @Override
  public boolean fits(Query query) {
    return parameters(query) > 0
        && query.descendants().noneMatch(node -> node instanceof Join || node instanceof Subquery);
  }

  @Override
  public boolean isWrite() {
    return false;
  }
}
