package io.propolis.rules.workaround.ast;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import io.propolis.api.plan.Projections;
import io.propolis.weave.Workaround;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveRelFactories;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.TypeConverter;

/**
 * Respells the casts and typed NULLs that do not survive the way back to Hive's AST.
 *
 * <p>Hive writes a typed NULL as {@code CAST(NULL AS type)}, which it then refuses for a TIMESTAMP
 * WITH LOCAL TIME ZONE, and for a type that holds one of those, an interval or a void. And its cast
 * to an array, map or struct gives NULL whatever the value, also where a plan casts only to change
 * nullability.
 */
public final class UnspelledTypes extends Workaround {
  public UnspelledTypes() {
    super(Scope.CHANGED_PLANS, "Hive cannot read back its own casts to some types");
  }

  @Override
  public List<Place> places() {
    return Collections.singletonList(Place.after(Phase.POST_JOIN));
  }

  @Override
  public RelNode edit(RelNode rel) {
    Respeller respeller = new Respeller(rel.getCluster().getRexBuilder());
    if (rel instanceof Values
        && Values.isEmpty((Values) rel)
        && !Respeller.isWritable(rel.getRowType())) {
      return nullsOfNoRows(rel).accept(respeller);
    }
    return Plans.expressions(rel).isEmpty() ? rel : rel.accept(respeller);
  }

  /** Spells out the typed NULLs that Hive writes for the columns of an empty input. */
  private static RelNode nullsOfNoRows(RelNode empty) {
    RexBuilder rexBuilder = empty.getCluster().getRexBuilder();
    RelDataType plain =
        rexBuilder.getTypeFactory().builder().add("none", SqlTypeName.INTEGER).build();
    return Projections.of(
        HiveRelFactories.HIVE_BUILDER.create(empty.getCluster(), null).values(plain).build(),
        RelOptUtil.getFieldTypeList(empty.getRowType()).stream()
            .map(rexBuilder::makeNullLiteral)
            .collect(Collectors.toList()));
  }

  private static final class Respeller extends RexShuttle {
    private final RexBuilder rexBuilder;

    Respeller(RexBuilder rexBuilder) {
      this.rexBuilder = rexBuilder;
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
          return choice(true, operand.accept(this), type);
        }
      }
      return call.isA(SqlKind.CASE) && isNested(call.getType())
          ? visitCase(call)
          : super.visitCall(call);
    }

    /**
     * A NULL branch needs no type, and Hive may tell one that it has read back from the original.
     */
    private RexNode visitCase(RexCall call) {
      List<RexNode> operands = new ArrayList<>(call.getOperands());
      boolean hasValue =
          operands.stream()
              .anyMatch(operand -> isNested(operand.getType()) && !RexUtil.isNull(operand));
      operands.replaceAll(
          operand ->
              hasValue && isNested(operand.getType()) && RexUtil.isNull(operand)
                  ? untypedNull()
                  : operand.accept(this));
      return call.clone(call.getType(), operands);
    }

    /** Returns another spelling of a type's NULL, if Hive's own fails. */
    private Optional<RexNode> nullOf(RelDataType type) {
      if (type.getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
        RelDataType plain = rexBuilder.getTypeFactory().createSqlType(SqlTypeName.TIMESTAMP);
        return Optional.of(rexBuilder.makeAbstractCast(type, rexBuilder.makeNullLiteral(plain)));
      }
      if (!isNested(type)) {
        return Optional.empty();
      }
      // Hive leaves the CAST out when it meets the same literal again, and a union then fails.
      return Optional.of(
          isWritable(type) ? rexBuilder.makeNullLiteral(type) : choice(false, sample(type), type));
    }

    /** Builds an array, map or struct of NULLs, from which Hive derives the type. */
    private RexNode sample(RelDataType type) {
      List<RexNode> arguments = new ArrayList<>();
      for (RelDataType part : parts(type)) {
        if (type.isStruct()) {
          arguments.add(rexBuilder.makeLiteral(type.getFieldNames().get(arguments.size() / 2)));
        }
        arguments.add(visitLiteral(rexBuilder.makeNullLiteral(part)));
      }
      String name = type.isStruct() ? "named_struct" : SqlTypeUtil.isMap(type) ? "map" : "array";
      SqlFunction constructor =
          new SqlFunction(
              name,
              SqlKind.OTHER_FUNCTION,
              ReturnTypes.explicit(type),
              null,
              null,
              SqlFunctionCategory.USER_DEFINED_FUNCTION);
      return rexBuilder.makeCall(type, constructor, arguments);
    }

    /**
     * Gives a value or NULL, with a type that the AST does not mention. Hive folds the CASE away.
     */
    private RexNode choice(boolean takesValue, RexNode value, RelDataType type) {
      return rexBuilder.makeCall(
          type,
          SqlStdOperatorTable.CASE,
          Arrays.asList(rexBuilder.makeLiteral(takesValue), value, untypedNull()));
    }

    private RexNode untypedNull() {
      return rexBuilder.makeNullLiteral(
          rexBuilder.getTypeFactory().createSqlType(SqlTypeName.NULL));
    }

    private static boolean isNested(RelDataType type) {
      return !parts(type).isEmpty();
    }

    /** Returns whether Hive can read a type back as part of an array, map or struct. */
    private static boolean isWritable(RelDataType type) {
      return type.getSqlTypeName() != SqlTypeName.NULL
          && type.getSqlTypeName() != SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE
          && !SqlTypeUtil.isInterval(type)
          && parts(type).stream().allMatch(Respeller::isWritable);
    }

    private static List<RelDataType> parts(RelDataType type) {
      return type.isStruct()
          ? RelOptUtil.getFieldTypeList(type)
          : Stream.of(type.getComponentType(), type.getKeyType(), type.getValueType())
              .filter(Objects::nonNull)
              .collect(Collectors.toList());
    }
  }
}
