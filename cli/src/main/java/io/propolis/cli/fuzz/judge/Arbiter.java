package io.propolis.cli.fuzz.judge;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Expr.Call;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.TableScript;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.Rows;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB as a second opinion. It also screens queries, at a hundredth of what Hive would take: it
 * holds each table twice, in opposite orders, so that a result which depends on row order shows.
 */
public final class Arbiter implements AutoCloseable {
  /** Enough that a result which hangs on the toss of a coin does not pass for a fixed one. */
  private static final int RUNS_OF_RANDOM_QUERY = 16;

  private final Database forward = new Database();
  private final Database backward = new Database();
  private final Map<Question, Opinion> latest = new HashMap<>();

  private record Question(Query query, List<Table> tables) {}

  /**
   * What DuckDB makes of a query.
   *
   * @param sound whether the query is valid and, as far as can be seen, has one right result
   * @param rows absent if it is not sound or failed on the data, as on an overflow
   */
  public record Opinion(boolean sound, Optional<Rows> rows) {}

  public Opinion consult(Trial trial) {
    Question question = new Question(trial.query(), trial.tables());
    latest.keySet().removeIf(earlier -> !earlier.equals(question));
    return latest.computeIfAbsent(question, this::answer);
  }

  private Opinion answer(Question question) {
    for (Table table : question.tables()) {
      forward.load(table);
      List<List<Literal>> reversed = new ArrayList<>(table.rows());
      Collections.reverse(reversed);
      backward.load(table.withRows(reversed));
    }
    Query query = question.query();
    boolean random =
        query.descendants(Call.class).anyMatch(call -> call.operator().equals(Operator.NOISE));
    try {
      Optional<Rows> first = forward.run(query);
      for (int again = random ? RUNS_OF_RANDOM_QUERY : 1; again > 0; again--) {
        Optional<Rows> next = backward.run(query);
        if (first.isEmpty() || next.isEmpty()) {
          return new Opinion(!random, Optional.empty());
        }
        if (!RowComparison.asMultisets(first.get(), next.get()).isEmpty()) {
          return new Opinion(false, Optional.empty());
        }
      }
      return new Opinion(true, first);
    } catch (SQLException invalid) {
      return new Opinion(false, Optional.empty());
    }
  }

  /** Returns the right rows, if the query is one on which DuckDB can rule. */
  public Optional<Rows> rightRows(Trial trial) {
    return trial.isPortable() ? likelyRows(trial) : Optional.empty();
  }

  /**
   * Returns the rows that the statement gives or leaves by DuckDB's rules, which may not be Hive's.
   */
  Optional<Rows> likelyRows(Trial trial) {
    return consult(trial)
        .rows()
        .map(rows -> new Rows(rows.columns(), trial.form().expected(trial.query(), rows.rows())));
  }

  /** Tells whether DuckDB's rows of the query break a constraint of the statement's target. */
  boolean mustFail(Trial trial) {
    return consult(trial)
        .rows()
        .filter(rows -> trial.form().refuses(trial.query(), rows.rows()))
        .isPresent();
  }

  @Override
  public void close() {
    forward.close();
    backward.close();
  }

  /** One in-memory DuckDB, with no access to files or extensions. */
  private static final class Database {
    private final Connection connection;
    private final Map<String, Table> loaded = new HashMap<>();

    Database() {
      Properties options = new Properties();
      options.setProperty("autoinstall_known_extensions", "false");
      options.setProperty("autoload_known_extensions", "false");
      options.setProperty("enable_external_access", "false");
      options.setProperty("threads", "1");
      try {
        connection = DriverManager.getConnection("jdbc:duckdb:", options);
      } catch (SQLException e) {
        throw new IllegalStateException("Cannot start DuckDB", e);
      }
      // A judge of optimizers should not depend on one.
      update("PRAGMA disable_optimizer");
    }

    void load(Table table) {
      if (!table.equals(loaded.put(table.name(), table))) {
        TableScript.drop(table, Dialect.DUCKDB).forEach(this::update);
        TableScript.create(table, Dialect.DUCKDB).forEach(this::update);
      }
    }

    /** Throws if the query is invalid; returns nothing if it fails on the data. */
    Optional<Rows> run(Query query) throws SQLException {
      try (PreparedStatement statement =
          connection.prepareStatement(query.statement(Dialect.DUCKDB))) {
        try (ResultSet result = statement.executeQuery()) {
          return Optional.of(Canonical.rows(query, fetch(result, query.items().size())));
        } catch (SQLException failedOnData) {
          return Optional.empty();
        }
      }
    }

    private static List<Row> fetch(ResultSet result, int width) throws SQLException {
      List<Row> rows = new ArrayList<>();
      while (result.next()) {
        List<@Nullable String> values = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
          values.add(result.getString(column));
        }
        rows.add(new Row(values));
      }
      return rows;
    }

    private void update(String sql) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      } catch (SQLException e) {
        throw new IllegalStateException("DuckDB refused " + sql, e);
      }
    }

    void close() {
      try {
        connection.close();
      } catch (SQLException e) {
        throw new IllegalStateException("Cannot close DuckDB", e);
      }
    }
  }
}
