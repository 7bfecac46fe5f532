package io.propolis.exec.repair;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPositive;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;

/**
 * Hive's format, which drops no stripe for the bounds of a FLOAT or DOUBLE while it makes splits.
 * Those bounds leave a NaN out, or are NaN if it comes first. ORC's own reader sees that by the
 * column's sum, so it gets the whole filter, and still skips each row group that has no NaN.
 */
public class FloatFilterOrcInputFormat extends OrcInputFormat {
  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    String filter = job.get(TableScanDesc.FILTER_EXPR_CONF_STR);
    if (filter == null) {
      return super.getSplits(job, wanted);
    }
    ExprNodeGenericFuncDesc condition = SerializationUtilities.deserializeExpression(filter);
    hideFloats(condition);
    JobConf blind = new JobConf(job);
    blind.set(
        TableScanDesc.FILTER_EXPR_CONF_STR, SerializationUtilities.serializeExpression(condition));
    return super.getSplits(blind, wanted);
  }

  private static void hideFloats(ExprNodeDesc expression) {
    if (expression instanceof ExprNodeGenericFuncDesc) {
      ArrayList<ExprNodeDesc> operands = new ArrayList<>(expression.getChildren());
      operands.forEach(FloatFilterOrcInputFormat::hideFloats);
      operands.replaceAll(it -> isFloatColumn(it) ? hidden(it) : it);
      ((ExprNodeGenericFuncDesc) expression).setChildren(operands);
    }
  }

  public static boolean isFloatColumn(ExprNodeDesc value) {
    return value instanceof ExprNodeColumnDesc && value.getTypeString().matches("float|double");
  }

  /** Returns the same value in a form by which no reader skips rows. */
  public static ExprNodeDesc hidden(ExprNodeDesc column) {
    return new ExprNodeGenericFuncDesc(
        column.getTypeInfo(),
        new GenericUDFOPPositive(),
        new ArrayList<>(Collections.singleton(column)));
  }
}
