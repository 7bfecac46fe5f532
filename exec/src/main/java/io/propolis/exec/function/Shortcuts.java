package io.propolis.exec.function;

import io.propolis.exec.column.Codec;
import java.time.LocalDateTime;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IdentityExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.SelectColumnIsTrue;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/** Knows the {@link Shortcut} of each function, and puts them into the expressions of a vertex. */
public final class Shortcuts {
  /** By the class of the function. A name could be a user's own function. */
  private static final Map<String, Maker> MAKERS = new HashMap<>();

  static {
    MAKERS.put(TupleIn.class.getName(), TupleSet::of);
    add("UDFJson", JsonDocuments::extract);

    add("UDFRegExpExtract", PatternShortcuts::extract);
    add("UDFRegExpReplace", PatternShortcuts::replace);
    add("generic.GenericUDFSplit", PatternShortcuts::split);
    add("generic.GenericUDFStringToMap", PatternShortcuts::toMap);

    add("generic.GenericUDFConcat", Concatenation::plain);
    add("generic.GenericUDFConcatWS", Concatenation::separated);
    add("UDFSubstr", TextShortcuts::substring);
    add("UDFReplace", TextShortcuts::replace);
    add("generic.GenericUDFInstr", TextShortcuts::position);
    add("UDFMd5", TextShortcuts::md5);
    add("generic.GenericUDFLpad", call -> TextShortcuts.pad(call, true));
    add("generic.GenericUDFRpad", call -> TextShortcuts.pad(call, false));

    add("generic.GenericUDFSize", ArrayShortcuts::size);
    add("generic.GenericUDFArrayContains", ArrayShortcuts::contains);

    add("generic.GenericUDFDateFormat", ZonedShortcuts::format);
    add("generic.GenericUDFFromUnixTime", ZonedShortcuts::fromUnixTime);
    add("generic.GenericUDFUnixTimeStamp", ZonedShortcuts::toUnixTime);
    add("generic.GenericUDFToUnixTimeStamp", ZonedShortcuts::toUnixTime);
    add("generic.GenericUDFFromUtcTimestamp", call -> ZonedShortcuts.shift(call, true));
    add("generic.GenericUDFToUtcTimestamp", call -> ZonedShortcuts.shift(call, false));

    add("generic.GenericUDFDate", DateShortcuts::toDate);
    add("generic.GenericUDFToDate", DateShortcuts::toDate);
    add("generic.GenericUDFTimestamp", DateShortcuts::toTimestamp);
    add("generic.GenericUDFToString", DateShortcuts::toText);
    add("generic.GenericUDFDateDiff", DateShortcuts::difference);
    add("generic.GenericUDFDateAdd", call -> DateShortcuts.addDays(call, 1));
    add("generic.GenericUDFDateSub", call -> DateShortcuts.addDays(call, -1));
    add("generic.GenericUDFAddMonths", DateShortcuts::addMonths);
    add("generic.GenericUDFLastDay", DateShortcuts::lastDay);
    add("UDFYear", call -> DateShortcuts.field(call, LocalDateTime::getYear));
    add("UDFMonth", call -> DateShortcuts.field(call, LocalDateTime::getMonthValue));
    add("UDFDayOfMonth", call -> DateShortcuts.field(call, LocalDateTime::getDayOfMonth));
    add("UDFHour", call -> DateShortcuts.field(call, LocalDateTime::getHour));
    add("UDFMinute", call -> DateShortcuts.field(call, LocalDateTime::getMinute));
    add("UDFSecond", call -> DateShortcuts.field(call, LocalDateTime::getSecond));
    add(
        "UDFWeekOfYear",
        call -> DateShortcuts.field(call, time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)));
  }

  /** Returns null for operands that the shortcut does not take. */
  private interface Maker {
    @Nullable Shortcut make(Call call);
  }

  private final Configuration conf;
  private final JsonDocuments documents = new JsonDocuments();

  /** Serves one vertex, whose calls share the documents that they parse. */
  public Shortcuts(Configuration conf) {
    this.conf = conf;
  }

  private static void add(String function, Maker maker) {
    MAKERS.put("org.apache.hadoop.hive.ql.udf." + function, maker);
  }

  /** Returns whether a call has a shortcut. */
  public boolean covers(ExprNodeGenericFuncDesc call) {
    if (!MAKERS.containsKey(classOf(call))
        || call.getTypeInfo() instanceof BaseCharTypeInfo
        || !call.getChildren().stream().allMatch(Shortcuts::isReadable)) {
      return false;
    }
    try {
      List<Operand> operands = operandsOf(call, new int[call.getChildren().size()]);
      return !operands.stream().allMatch(Operand::isFixed)
          && of(call, new Call(operands, conf, new JsonDocuments())) != null;
    } catch (HiveException e) {
      return false;
    }
  }

  private static boolean isReadable(ExprNodeDesc operand) {
    return operand instanceof ExprNodeConstantDesc
        ? operand.getTypeInfo() instanceof PrimitiveTypeInfo
            && Codec.supports(operand.getTypeInfo(), false)
            && ((ExprNodeConstantDesc) operand).getValue() != null
        : operand instanceof ExprNodeColumnDesc || isComputed(operand);
  }

  private static boolean isComputed(ExprNodeDesc operand) {
    return operand instanceof ExprNodeGenericFuncDesc || operand instanceof ExprNodeFieldDesc;
  }

  /** Takes what Hive has built for a call, and returns what is to run in its place. */
  public VectorExpression revise(
      VectorizationContext context, ExprNodeGenericFuncDesc call, VectorExpression built)
      throws HiveException {
    if (!covers(call)) {
      return built;
    }
    if (built instanceof SelectColumnIsTrue && built.getChildExpressions() != null) {
      built.getChildExpressions()[0] = standIn(context, call, built.getChildExpressions()[0]);
      return built;
    }
    return standIn(context, call, built);
  }

  /** Leaves an expression alone unless it has just one child for each computed operand. */
  private VectorExpression standIn(
      VectorizationContext context, ExprNodeGenericFuncDesc call, VectorExpression built)
      throws HiveException {
    List<ExprNodeDesc> operands = call.getChildren();
    VectorExpression[] children =
        built.getChildExpressions() == null ? new VectorExpression[0] : built.getChildExpressions();
    if (built instanceof IdentityExpression
        || built instanceof ShortcutExpression
        || built.getOutputColumnNum() < 0
        || children.length != operands.stream().filter(Shortcuts::isComputed).count()) {
      return built;
    }
    int[] columns = new int[operands.size()];
    int child = 0;
    for (int i = 0; i < columns.length; i++) {
      ExprNodeDesc operand = operands.get(i);
      if (operand instanceof ExprNodeColumnDesc) {
        columns[i] = context.getInputColumnIndex(((ExprNodeColumnDesc) operand).getColumn());
      } else {
        columns[i] = isComputed(operand) ? children[child++].getOutputColumnNum() : -1;
      }
      if (columns[i] == built.getOutputColumnNum()) {
        return built;
      }
    }
    return new ShortcutExpression(call, columns, built, documents);
  }

  static List<Operand> operandsOf(ExprNodeGenericFuncDesc call, int[] columns)
      throws HiveException {
    List<Operand> operands = new ArrayList<>();
    for (ExprNodeDesc operand : call.getChildren()) {
      operands.add(new Operand(operand, columns[operands.size()]));
    }
    return operands;
  }

  static @Nullable Shortcut of(ExprNodeGenericFuncDesc function, Call call) {
    Maker maker = MAKERS.get(classOf(function));
    return maker == null ? null : maker.make(call);
  }

  private static String classOf(ExprNodeGenericFuncDesc call) {
    GenericUDF function = call.getGenericUDF();
    return function instanceof GenericUDFBridge
        ? ((GenericUDFBridge) function).getUdfClassName()
        : function.getClass().getName();
  }
}
