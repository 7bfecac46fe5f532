package io.propolis.sandbox.hive;

import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.Rows;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A session on a HiveServer2. */
public final class JdbcSession implements HiveSession {
  /** Results are held in memory. */
  private static final int MAX_ROWS = 1_000_000;

  private final Connection connection;

  /** Closing the session closes the connection. */
  public JdbcSession(Connection connection) {
    this.connection = connection;
  }

  @Override
  public Rows execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return new Rows(List.of(), List.of());
      }
      try (ResultSet results = statement.getResultSet()) {
        return fetch(results);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void executeUnfetched(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static Rows fetch(ResultSet results) throws SQLException {
    ResultSetMetaData metadata = results.getMetaData();
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      columns.add(new Column(metadata.getColumnName(i), metadata.getColumnTypeName(i)));
    }
    List<Row> rows = new ArrayList<>();
    while (results.next()) {
      if (rows.size() == MAX_ROWS) {
        throw new SQLException("more than " + MAX_ROWS + " rows, which is too many to compare");
      }
      List<@Nullable String> values = new ArrayList<>();
      for (int i = 1; i <= columns.size(); i++) {
        values.add(results.getString(i));
      }
      rows.add(new Row(values));
    }
    return new Rows(columns, rows);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static StatementException failure(SQLException e) {
    return new StatementException(Objects.toString(e.getMessage(), e.toString()), e);
  }
}
