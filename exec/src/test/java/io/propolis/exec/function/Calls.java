package io.propolis.exec.function;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.type.ExprNodeTypeCheck;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;

/** Holds the shortcuts of a select list against both of Hive's modes, on random rows. */
final class Calls {
  /** For a longer run, or other rows. */
  private static final int BATCHES = Integer.getInteger("propolis.batches", 6);

  private static final long SEED = Long.getLong("propolis.seed", 1);

  private final HiveConf conf = new HiveConf();
  private final HiveConf adapting;

  Calls(Map<String, String> settings) {
    settings.forEach(conf::set);
    adapting = new HiveConf(conf);
    adapting.setBoolean("hive.test.vectorized.adaptor.override", true);
    SessionState.setCurrentSessionState(new SessionState(conf));
  }

  static ExprNodeDesc compile(String sql) throws HiveException, ParseException {
    RowResolver columns = new RowResolver();
    for (int i = 0; i < Vectorized.NAMES.size(); i++) {
      String name = Vectorized.NAMES.get(i);
      columns.put("x", name, new ColumnInfo(name, Vectorized.TYPES.get(i), "x", false));
    }
    ASTNode tree = new ParseDriver().parseExpression(sql);
    return ExprNodeTypeCheck.genExprNode(tree, new TypeCheckCtx(columns, false, true)).get(tree);
  }

  /** Has one character for each byte of a text, so that half a character shows. */
  static String show(Object value) {
    if (value instanceof Text text) {
      return '"' + new String(text.getBytes(), 0, text.getLength(), ISO_8859_1) + '"';
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Calls::show).toList().toString();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> show(entry.getKey()) + "=" + show(entry.getValue()))
          .toList()
          .toString();
    }
    return String.valueOf(value);
  }

  /** Returns the share of rows that the shortcuts took. */
  double check(String... list) throws HiveException, ParseException {
    List<ExprNodeDesc> values = new ArrayList<>();
    for (String sql : list) {
      values.add(compile(sql));
    }
    return check(values, values);
  }

  /**
   * Beside Hive's own vectorized code, each result must be that code's or row mode's. Beside the
   * adaptor, it must be what row mode gives for {@code written}.
   */
  double check(List<ExprNodeDesc> written, List<ExprNodeDesc> planned) throws HiveException {
    Vectorized stock = new Vectorized(planned, conf, false);
    Vectorized ours = new Vectorized(planned, conf, true);
    Vectorized adapted = new Vectorized(planned, adapting, true);
    List<String> read = written.stream().flatMap(it -> it.getCols().stream()).toList();
    Random random = new Random(SEED * 31 + written.toString().hashCode());
    long left = 0;
    long all = 0;
    for (int i = 0; i < BATCHES * 2; i++) {
      List<Object[]> rows = rows(read, i % 2 == 0 ? 1 + random.nextInt(300) : 3, random);
      List<List<String>> expected = inRowMode(written, rows);
      if (rows.isEmpty()) {
        continue;
      }
      long form = random.nextLong();
      assertEither(adapted.evaluate(rows, new Random(form)), expected, expected, written, rows);
      List<List<String>> vectorized;
      try {
        vectorized = stock.evaluate(rows, new Random(form));
      } catch (StringIndexOutOfBoundsException hourOfDamagedText) {
        // That code also reads past the end of a text, so both need the same bytes there.
        stock = new Vectorized(planned, conf, false);
        ours = new Vectorized(planned, conf, true);
        continue;
      }
      Vectorized.LEFT.set(0);
      assertEither(ours.evaluate(rows, new Random(form)), expected, vectorized, written, rows);
      left += Vectorized.LEFT.get();
      all += (long) rows.size() * ours.shortcuts();
    }
    return all == 0 ? 0 : 1 - (double) left / all;
  }

  /** Holds an expression that is built in some way against what row mode gives for a value. */
  void checkAgainstRowMode(ExprNodeDesc value, Vectorized.Building<VectorExpression> way)
      throws HiveException {
    Vectorized ours = new Vectorized(value, conf, way);
    Random random = new Random(SEED * 31 + value.getExprString().hashCode());
    for (int i = 0; i < BATCHES * 2; i++) {
      List<Object[]> rows = rows(value.getCols(), i % 2 == 0 ? 1 + random.nextInt(500) : 3, random);
      List<List<String>> expected = inRowMode(List.of(value), rows);
      if (!rows.isEmpty()) {
        assertEither(ours.evaluate(rows, random), expected, expected, List.of(value), rows);
      }
    }
  }

  /** In a short batch, some or all of the columns repeat one value. */
  private static List<Object[]> rows(List<String> read, int count, Random random) {
    Inputs inputs = new Inputs(random);
    List<Object[]> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      rows.add(inputs.row(read));
    }
    for (int column = 0; count <= 3 && column < Vectorized.NAMES.size(); column++) {
      int current = column;
      if (random.nextInt(3) > 0) {
        rows.forEach(row -> row[current] = rows.get(0)[current]);
      }
    }
    return rows;
  }

  /** Removes the rows on which row mode throws. */
  private List<List<String>> inRowMode(List<ExprNodeDesc> values, List<Object[]> rows)
      throws HiveException {
    ObjectInspector columns =
        ObjectInspectorFactory.getStandardStructObjectInspector(
            Vectorized.NAMES,
            Vectorized.TYPES.stream()
                .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
                .toList());
    List<ExprNodeEvaluator<?>> evaluators = new ArrayList<>();
    for (ExprNodeDesc value : values) {
      evaluators.add(ExprNodeEvaluatorFactory.get(value.clone(), conf));
      evaluators.get(evaluators.size() - 1).initialize(columns);
    }
    List<List<String>> results = new ArrayList<>();
    for (Object[] row : List.copyOf(rows)) {
      try {
        List<String> result = new ArrayList<>();
        for (ExprNodeEvaluator<?> evaluator : evaluators) {
          result.add(
              show(
                  ObjectInspectorUtils.copyToStandardObject(
                      evaluator.evaluate(row),
                      evaluator.getOutputOI(),
                      ObjectInspectorCopyOption.WRITABLE)));
        }
        results.add(result);
      } catch (HiveException | RuntimeException e) {
        rows.remove(row);
      }
    }
    return results;
  }

  private static void assertEither(
      List<List<String>> found,
      List<List<String>> one,
      List<List<String>> other,
      List<ExprNodeDesc> values,
      List<Object[]> rows) {
    for (int row = 0; row < rows.size(); row++) {
      for (int i = 0; i < values.size(); i++) {
        List<String> allowed = List.of(one.get(row).get(i), other.get(row).get(i));
        if (!allowed.contains(found.get(row).get(i))) {
          List<Object> operands = Arrays.stream(rows.get(row)).filter(Objects::nonNull).toList();
          assertThat(found.get(row).get(i))
              .as("%s of %s", values.get(i).getExprString(), show(operands))
              .isIn(allowed);
        }
      }
    }
  }
}
