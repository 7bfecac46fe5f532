package io.propolis.exec.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.repair.CheckedCall;
import io.propolis.exec.repair.Corrections;
import io.propolis.exec.repair.DateOfText;
import io.propolis.exec.repair.Doubt;
import io.propolis.exec.repair.NestedChoice;
import io.propolis.exec.repair.NumberDoubt;
import io.propolis.exec.repair.TextDoubt;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** On random rows, what a doubt lets pass is right in Hive's code, and the rest is corrected. */
class CheckedCallTest {
  private static final String REPAIR = "Repair";

  private final Calls calls = new Calls(Map.of());

  @BeforeEach
  void forgetCorrections() {
    Corrections.takeFetched();
  }

  static Stream<Arguments> faultyCalls() {
    return Stream.of(
        Arguments.of("s LIKE '%_b%'", TextDoubt.LINE_BREAK),
        Arguments.of("number LIKE '%\\\\%'", TextDoubt.ESCAPABLE),
        Arguments.of("rtrim(s, '©😀')", TextDoubt.NOT_ASCII),
        Arguments.of("CAST(number AS INT)", TextDoubt.PADDED),
        Arguments.of("CAST(number AS DOUBLE)", TextDoubt.ODD_NUMBER),
        Arguments.of("datediff(t, '2024-01-01')", TextDoubt.NO_DATE),
        Arguments.of("month(t)", TextDoubt.ODD_DATE),
        Arguments.of("weekofyear(t)", TextDoubt.ODD_DATE),
        Arguments.of("minute(t)", TextDoubt.ODD_TIME),
        Arguments.of("pmod(i, 0)", NumberDoubt.beyond(100)),
        Arguments.of("log(2.0D, i)", NumberDoubt.NOT_POSITIVE));
  }

  @ParameterizedTest
  @MethodSource("faultyCalls")
  void givesWhatRowModeGivesAndCountsWhereHiveDoesNot(String sql, Doubt doubt) throws Exception {
    ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) Calls.compile(sql);
    ExprNodeGenericFuncDesc right =
        doubt == TextDoubt.NO_DATE || doubt == TextDoubt.ODD_DATE
            ? new DateOfText()
                .around("Other", call.getGenericUDF(), call.getChildren().size())
                .in(call)
            : call;
    int[] columns =
        call.getChildren().stream()
            .filter(ExprNodeColumnDesc.class::isInstance)
            .mapToInt(it -> Vectorized.NAMES.indexOf(it.getCols().get(0)))
            .toArray();

    calls.checkAgainstRowMode(
        right,
        context ->
            new CheckedCall(
                REPAIR, right, columns, new Doubt[] {doubt}, context.getVectorExpression(call)));

    assertThat(Corrections.takeFetched()).containsKey(REPAIR);
  }

  @Test
  void countsNothingWhereHiveIsRight() throws Exception {
    ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) Calls.compile("abs(secs)");
    int[] columns = {Vectorized.NAMES.indexOf("secs")};

    calls.checkAgainstRowMode(
        call,
        context -> new CheckedCall(REPAIR, call, columns, null, context.getVectorExpression(call)));

    assertThat(Corrections.takeFetched()).isEmpty();
  }

  @Test
  void choosesAmongArraysWithTheirNulls() throws Exception {
    ExprNodeDesc choice =
        Calls.compile("CASE WHEN i > 5 THEN a WHEN y = 1Y THEN split(v, ',') ELSE array(s2) END");
    List<ExprNodeDesc> parts = choice.getChildren();

    calls.checkAgainstRowMode(
        choice,
        context ->
            new NestedChoice(
                REPAIR,
                context.getVectorExpressions(parts),
                choice.getTypeInfo(),
                context.allocateScratchColumn(choice.getTypeInfo())));
  }
}
