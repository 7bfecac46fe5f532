package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.hive.statement.Statement;
import io.propolis.sandbox.hive.EmbeddedHive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;

/** Nothing may undo mode off, the last resort, and woven code obeys the gate by construction. */
class OffTest extends Sales {
  @Test
  void aMistypedModeLeavesTheSessionsLastGoodOne() {
    hive.set("propolis.mode", "off");
    hive.set("propolis.mode", "of");
    hive.set("propolis.mode", "ofg");
    assertThat(hive.explainCbo(QUERY).text()).doesNotContain("PROPOLIS");

    hive.execute("RESET propolis.mode");
    hive.set("propolis.mode", "of");
    assertThat(hive.explainCbo(QUERY).fired()).contains(RULE);
  }

  /** RepairNanComparison looks at a comparison before it asks whether it may act. */
  @Test
  void wovenCodeLooksAtNothingWhileItIsOff() throws Exception {
    List<String> readers = new ArrayList<>();
    vectorizeComparison("propolis.mode", "off", readers::add);
    assertThat(readers).noneMatch(it -> it.startsWith("io.propolis.rules."));
    vectorizeComparison("propolis.rules.disabled", "RepairNanComparison", readers::add);
    assertThat(readers).noneMatch(it -> it.endsWith(".RepairNanComparison"));
    vectorizeComparison("propolis.mode", "on", readers::add);
    assertThat(readers).anyMatch(it -> it.endsWith(".RepairNanComparison"));
  }

  @Test
  void aWovenRepairThatThrowsFailsTheStatementExceptInShadowMode() {
    Consumer<String> bug =
        reader -> {
          if (reader.endsWith(".RepairNanComparison")) {
            throw new IllegalStateException("broken");
          }
        };
    assertThatThrownBy(() -> vectorizeComparison("propolis.mode", "repairs", bug))
        .hasMessage(
            "Propolis rule RepairNanComparison failed: java.lang.IllegalStateException: broken");
    assertThatNoException().isThrownBy(() -> vectorizeComparison("propolis.mode", "shadow", bug));
  }

  /** Tells a listener of each class on the stack whenever the comparison's column is read. */
  private static void vectorizeComparison(String key, String value, Consumer<String> reader)
      throws Exception {
    TypeInfo type = TypeInfoFactory.doubleTypeInfo;
    ExprNodeDesc column =
        new ExprNodeColumnDesc(type, "d", "t", false) {
          @Override
          public TypeInfo getTypeInfo() {
            StackWalker.getInstance().forEach(frame -> reader.accept(frame.getClassName()));
            return type;
          }
        };
    ExprNodeDesc comparison =
        ExprNodeGenericFuncDesc.newInstance(new GenericUDFOPGreaterThan(), List.of(column, column));
    HiveConf conf = EmbeddedHive.get().newConf();
    conf.set(key, value);
    new Statement(conf).bind();
    try {
      new VectorizationContext("test", List.of("d"), conf).getVectorExpression(comparison);
    } finally {
      Statement.unbind();
    }
  }
}
