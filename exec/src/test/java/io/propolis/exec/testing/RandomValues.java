package io.propolis.exec.testing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BinaryObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Values of any type as Java objects, with NULLs, duplicates and the type's limits. */
public record RandomValues(Random random, int variety, double nullShare) {
  public static final List<String> NUMBERS =
      List.of(
          "tinyint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal(7,2)",
          "decimal(18,18)",
          "decimal(18,0)",
          "decimal(27,5)");
  public static final List<String> OTHERS =
      List.of(
          "boolean",
          "smallint",
          "string",
          "varchar(5)",
          "char(5)",
          "binary",
          "date",
          "timestamp",
          "decimal(38,0)",
          "decimal(38,20)",
          "interval_year_month",
          "interval_day_time");
  public static final List<String> NESTED =
      List.of(
          "array<string>",
          "struct<a:int,b:array<decimal(20,2)>>",
          "array<struct<t:timestamp,s:string>>");

  public static RandomValues of(Random random) {
    return new RandomValues(random, 1 + random.nextInt(3000), random.nextInt(3) * 0.15);
  }

  /** Returns up to about so many rows of writables, and often none. */
  public List<Object[]> rows(List<TypeInfo> types, int most) {
    List<Object[]> rows = new ArrayList<>();
    for (int i = random.nextInt(8) == 0 ? 0 : random.nextInt(most); i > 0; i--) {
      Object[] row = types.stream().map(type -> writable(next(type), type)).toArray();
      // A run of equal rows may become a repeating vector.
      rows.addAll(Collections.nCopies(random.nextInt(500) == 0 ? 300 : 1, row));
    }
    return rows;
  }

  private static Object writable(Object value, TypeInfo type) {
    return ObjectInspectorUtils.copyToStandardObject(
        value,
        TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type),
        ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
  }

  public static String show(Object value, ObjectInspector inspector) {
    if (value != null && inspector instanceof BinaryObjectInspector binary) {
      return Arrays.toString(binary.getPrimitiveJavaObject(value));
    }
    return inspector.getTypeName().startsWith("interval")
        ? String.valueOf(value)
        : SerDeUtils.getJSONString(value, inspector);
  }

  private Object next(TypeInfo type) {
    if (random.nextDouble() < nullShare) {
      return null;
    }
    // Equal picks give equal values.
    return valueOf(type, new Random(random.nextInt(random.nextBoolean() ? variety : 3) * 7919L));
  }

  private Object valueOf(TypeInfo type, Random pick) {
    pick.nextLong();
    if (type instanceof ListTypeInfo list) {
      int length = pick.nextInt(200) == 0 ? 1500 : pick.nextInt(4);
      return Stream.generate(() -> part(list.getListElementTypeInfo(), pick))
          .limit(length)
          .toList();
    }
    if (type instanceof MapTypeInfo map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int i = pick.nextInt(2); i > 0; i--) {
        entries.put(valueOf(map.getMapKeyTypeInfo(), pick), part(map.getMapValueTypeInfo(), pick));
      }
      return entries;
    }
    if (type instanceof StructTypeInfo struct) {
      return struct.getAllStructFieldTypeInfos().stream().map(it -> part(it, pick)).toList();
    }
    long number = pick.nextLong() >> pick.nextInt(64);
    return switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case BOOLEAN -> number % 2 == 0;
      case BYTE -> (byte) number;
      case SHORT -> (short) number;
      case INT -> (int) number;
      case LONG -> pick.nextInt(20) == 0 ? Long.MIN_VALUE : number;
      // Eighths add up exactly, in any order.
      case FLOAT -> (float) (number % 100_000) / 8;
      case DOUBLE -> pick.nextInt(300) == 0 ? Double.NaN : (double) (number % 1_000_000) / 8;
      case STRING -> text(pick, pick.nextInt(300) == 0 ? 70_000 : 12);
      case VARCHAR -> new HiveVarchar(text(pick, 5), 5);
      case CHAR -> new HiveChar(text(pick, 5), 5);
      case BINARY -> BigInteger.valueOf(number).toByteArray();
      case DATE -> Date.ofEpochDay((int) (number % 100_000));
      case TIMESTAMP ->
          Timestamp.ofEpochSecond(number % 3_000_000_000L, pick.nextInt(1_000_000_000));
      case INTERVAL_YEAR_MONTH -> new HiveIntervalYearMonth((int) (number % 1000));
      case INTERVAL_DAY_TIME -> new HiveIntervalDayTime(number % 3, pick.nextInt(1000) - 500);
      case DECIMAL -> decimal((DecimalTypeInfo) type, pick);
      default -> null;
    };
  }

  private Object part(TypeInfo type, Random pick) {
    return pick.nextInt(5) == 0 ? null : valueOf(type, pick);
  }

  private static String text(Random pick, int maxLength) {
    StringBuilder text = new StringBuilder();
    for (int i = pick.nextInt(maxLength + 1); i > 0; i--) {
      text.append("ab é€z".charAt(pick.nextInt(6)));
    }
    return text.toString();
  }

  private static HiveDecimal decimal(DecimalTypeInfo type, Random pick) {
    int digits = 1 + pick.nextInt(type.precision());
    BigInteger value =
        new BigInteger(130, pick)
            .mod(BigInteger.TEN.pow(digits))
            .multiply(BigInteger.TEN.pow(pick.nextInt(type.precision() - digits + 1)));
    return HiveDecimal.create(
        new BigDecimal(pick.nextBoolean() ? value : value.negate(), type.scale()));
  }
}
