package io.propolis.cli.fuzz.judge;

import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Column;
import java.util.List;

/** Plans and runs trials. All methods throw {@link StatementException} if a statement fails. */
public interface Engine {
  Explain explain(Trial trial);

  /** Returns the columns of a query's result, without running it. */
  List<Column> columns(Trial trial);

  Outcome run(Trial trial);
}
