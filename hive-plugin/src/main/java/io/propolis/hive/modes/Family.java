package io.propolis.hive.modes;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Types that Hive's vectorized code treats alike. */
public enum Family {
  BOOLEAN("boolean"),
  /** Vectorized code computes these in 64 bits, and does not wrap around. */
  SHORT_INTEGER("(tiny|small)?int"),
  BIGINT("bigint"),
  /** Vectorized code computes it as a DOUBLE. */
  FLOAT("float"),
  DOUBLE("double"),
  DECIMAL("decimal.*"),
  STRING("string|varchar.*"),
  /** Vectorized code holds it without its padding. */
  CHAR("char.*"),
  BINARY("binary"),
  DATE("date"),
  TIMESTAMP("timestamp"),
  INTERVAL("interval.*"),
  /** The type of a bare NULL. */
  VOID("void"),
  NESTED(".*<.*"),
  OTHER(".*");

  private final Pattern names;

  Family(String names) {
    this.names = Pattern.compile(names);
  }

  public static Family of(TypeInfo type) {
    String name = type.getTypeName();
    return Arrays.stream(values())
        .filter(family -> family.names.matcher(name).matches())
        .findFirst()
        .orElse(OTHER);
  }

  public static Family of(ExprNodeDesc value) {
    return of(value.getTypeInfo());
  }

  public boolean isIn(Family... families) {
    return Arrays.asList(families).contains(this);
  }

  public boolean isInteger() {
    return isIn(SHORT_INTEGER, BIGINT);
  }

  public boolean isNumber() {
    return isInteger() || isIn(FLOAT, DOUBLE, DECIMAL);
  }
}
