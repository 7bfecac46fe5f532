package io.propolis.api.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptAbstractTable;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveTypeSystemImpl;
import org.apache.hadoop.hive.ql.optimizer.calcite.TraitsUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.SqlFunctionConverter;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.TypeConverter;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hive.com.google.common.collect.ImmutableList;

/** Builds plans with Hive's operators, types and functions, over tables that do not exist. */
public final class TestPlans {
  private final RelDataTypeFactory types = new SqlTypeFactoryImpl(new HiveTypeSystemImpl());
  private final RelOptCluster cluster =
      RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), new RexBuilder(types));

  /** Takes the names of the boolean settings that are off. */
  public TestPlans(String... settingsOff) {
    Configuration conf = new Configuration(false);
    Arrays.stream(settingsOff).forEach(key -> conf.setBoolean(key, false));
    PlanSettings.bind(cluster, conf, Set.of(), false);
  }

  /** Scans a table with columns of these types. */
  public RelNode scan(String name, String... columnTypes) {
    RelDataTypeFactory.Builder row = types.builder();
    for (int i = 0; i < columnTypes.length; i++) {
      row.add("c" + i, type(columnTypes[i]));
    }
    RelOptAbstractTable table = new RelOptAbstractTable(null, name, row.build()) {};
    return new TableScan(cluster, TraitsUtil.getDefaultTraitSet(cluster), List.of(), table) {};
  }

  /** Reads a type of Hive's, which may end in {@code not null}. */
  public RelDataType type(String text) {
    RelDataType type =
        TypeConverter.convert(
            TypeInfoUtils.getTypeInfoFromTypeString(text.replace(" not null", "")), types);
    return types.createTypeWithNullability(type, !text.endsWith(" not null"));
  }

  /** Refers to a column of some inputs that lie side by side, as in a join's condition. */
  public static RexNode column(int index, RelNode... inputs) {
    return new RexInputRef(
        index,
        Stream.of(inputs)
            .flatMap(it -> it.getRowType().getFieldList().stream())
            .toList()
            .get(index)
            .getType());
  }

  /**
   * Calls a function by Hive's operator for it, where {@link Calls#call} would ask the metastore.
   * The result is BOOLEAN for a comparison, and otherwise has the first operand's type.
   */
  public RexNode call(String name, RexNode... operands) {
    RelDataType type = name.matches("[<>]=?|not|between") ? type("boolean") : operands[0].getType();
    try {
      SqlOperator function =
          SqlFunctionConverter.getCalciteOperator(
              name,
              FunctionRegistry.getFunctionInfo(name).getGenericUDF(),
              ImmutableList.copyOf(RexUtil.types(List.of(operands))),
              type);
      return cluster.getRexBuilder().makeCall(type, function, List.of(operands));
    } catch (SemanticException e) {
      throw new IllegalArgumentException(name, e);
    }
  }
}
