package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.hive.statement.Statement;
import io.propolis.sandbox.hive.EmbeddedHive;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;

/** Mode off is the last resort, so nothing may undo it and nothing of ours may run under it. */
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

  /** RepairNanComparison looks at a comparison before it asks whether it is on. */
  @Test
  void wovenCodeLooksAtNothing() throws Exception {
    assertThat(readersOfAComparison("on")).anyMatch(it -> it.startsWith("io.propolis.rules."));
    assertThat(readersOfAComparison("off")).noneMatch(it -> it.startsWith("io.propolis.rules."));
  }

  private static List<String> readersOfAComparison(String mode) throws Exception {
    List<String> readers = new ArrayList<>();
    TypeInfo type = TypeInfoFactory.doubleTypeInfo;
    ExprNodeDesc column =
        new ExprNodeColumnDesc(type, "d", "t", false) {
          @Override
          public TypeInfo getTypeInfo() {
            StackWalker.getInstance().forEach(frame -> readers.add(frame.getClassName()));
            return type;
          }
        };
    ExprNodeDesc comparison =
        ExprNodeGenericFuncDesc.newInstance(new GenericUDFOPGreaterThan(), List.of(column, column));
    HiveConf conf = EmbeddedHive.get().newConf();
    conf.set("propolis.mode", mode);
    new Statement(conf).bind();
    try {
      new VectorizationContext("test", List.of("d"), conf).getVectorExpression(comparison);
    } finally {
      Statement.unbind();
    }
    return readers;
  }
}
