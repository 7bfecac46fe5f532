package io.propolis.hive;

import io.propolis.api.Plans;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.TypeConverter;

/**
 * Respells the casts and typed NULLs that do not survive the way back to Hive's AST.
 *
 * <p>Hive writes a typed NULL as {@code CAST(NULL AS type)}, which it then refuses for a TIMESTAMP
 * WITH LOCAL TIME ZONE, and for a type that holds a void. And its cast to an array, map or struct
 * gives NULL whatever the value, also where a plan casts only to change nullability.
 */
final class UnspelledTypes extends RexShuttle {
  private final RexBuilder rexBuilder;

  private UnspelledTypes(RexBuilder rexBuilder) {
    this.rexBuilder = rexBuilder;
  }

  static RelNode respell(RelNode rel) {
    return Plans.expressions(rel).isEmpty()
        ? rel
        : rel.accept(new UnspelledTypes(rel.getCluster().getRexBuilder()));
  }

  @Override
  public RexNode visitLiteral(RexLiteral literal) {
    return literal.isNull() ? nullOf(literal.getType()).orElse(literal) : literal;
  }

  @Override
  public RexNode visitCall(RexCall call) {
    if (call.isA(SqlKind.CAST)) {
      RexNode operand = call.getOperands().get(0);
      RelDataType type = call.getType();
      Optional<RexNode> respelled =
          RexUtil.isNullLiteral(operand, true) ? nullOf(type) : Optional.empty();
      if (respelled.isPresent()) {
        return respelled.get();
      }
      if ((isNested(type) || !isWritable(type))
          && TypeConverter.convert(type).equals(TypeConverter.convert(operand.getType()))) {
        return relabelled(operand.accept(this), type);
      }
    }
    return super.visitCall(call);
  }

  /** Returns another spelling of a type's NULL, if Hive's own fails. */
  private Optional<RexNode> nullOf(RelDataType type) {
    if (type.getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
      RelDataType plain = rexBuilder.getTypeFactory().createSqlType(SqlTypeName.TIMESTAMP);
      return Optional.of(rexBuilder.makeAbstractCast(type, rexBuilder.makeNullLiteral(plain)));
    }
    return isWritable(type) || !isNested(type)
        ? Optional.empty()
        : Optional.of(relabelled(rexBuilder.constantNull(), type));
  }

  /** Gives a value a type in the plan that the AST does not mention. Hive folds the CASE away. */
  private RexNode relabelled(RexNode value, RelDataType type) {
    return rexBuilder.makeCall(
        type,
        SqlStdOperatorTable.CASE,
        Arrays.asList(rexBuilder.makeLiteral(true), value, rexBuilder.constantNull()));
  }

  private static boolean isNested(RelDataType type) {
    return !parts(type).isEmpty();
  }

  /** Returns whether HiveQL has a name for the type. */
  private static boolean isWritable(RelDataType type) {
    return type.getSqlTypeName() != SqlTypeName.NULL
        && parts(type).stream().allMatch(UnspelledTypes::isWritable);
  }

  private static List<RelDataType> parts(RelDataType type) {
    return type.isStruct()
        ? RelOptUtil.getFieldTypeList(type)
        : Stream.of(type.getComponentType(), type.getKeyType(), type.getValueType())
            .filter(Objects::nonNull)
            .collect(Collectors.toList());
  }
}
