package io.propolis.sandbox.fuzz.judge;

import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;

/** Plans and runs trials. Both methods throw {@link StatementException} if the query fails. */
public interface Engine {
  Explain explain(Trial trial);

  Rows run(Trial trial);
}
