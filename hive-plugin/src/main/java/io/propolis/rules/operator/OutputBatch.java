package io.propolis.rules.operator;

import io.propolis.exec.join.Joining;
import io.propolis.exec.operator.JoiningDesc;
import io.propolis.exec.operator.OwnDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * The batch that our map join or lateral view fills. The vectorizer adds the scratch columns of the
 * operators that follow. As after Hive's map join, only a streamed decimal may be a vector of
 * longs.
 */
final class OutputBatch {
  private final OwnDesc desc;
  private final HiveConf conf;
  private final List<DataTypePhysicalVariation> forms = new ArrayList<>();
  private @Nullable VectorizationContext context;

  OutputBatch(OwnDesc desc, HiveConf conf) {
    this.desc = desc;
    this.conf = conf;
  }

  /** Takes the context of the join's input, and returns that of its output. */
  VectorizationContext after(VectorizationContext input) {
    forms.clear();
    try {
      for (Joining.Side side : ((JoiningDesc) desc).joining.sides) {
        for (int column : side.outputs) {
          boolean isLongs = side.isStreamed && isLongs(input, column, side.types.get(column));
          forms.add(
              isLongs ? DataTypePhysicalVariation.DECIMAL_64 : DataTypePhysicalVariation.NONE);
        }
      }
    } catch (HiveException e) {
      throw new IllegalStateException(e);
    }
    return newContext();
  }

  /** Hive gives a key the common type of both sides, and leaves the scale of its longs. */
  private static boolean isLongs(VectorizationContext input, int column, TypeInfo type)
      throws HiveException {
    int vector = input.getProjectedColumns().get(column);
    return input.getDataTypePhysicalVariation(vector) == DataTypePhysicalVariation.DECIMAL_64
        && input.getTypeInfo(vector).equals(type);
  }

  /** Returns the context of an output in which no decimal is a vector of longs. */
  VectorizationContext plain() {
    forms.clear();
    forms.addAll(Collections.nCopies(desc.outputTypes.size(), DataTypePhysicalVariation.NONE));
    return newContext();
  }

  private VectorizationContext newContext() {
    context = new VectorizationContext("Map join", desc.outputNames, desc.outputTypes, forms, conf);
    return context;
  }

  /** Is asked after the vectorizer has succeeded. */
  VectorizedRowBatchCtx layout() {
    VectorizationContext output = Objects.requireNonNull(context);
    return new VectorizedRowBatchCtx(
        desc.outputNames.toArray(new String[0]),
        desc.outputTypes.toArray(new TypeInfo[0]),
        forms.toArray(new DataTypePhysicalVariation[0]),
        null,
        0,
        0,
        null,
        output.getScratchColumnTypeNames(),
        output.getScratchDataTypePhysicalVariations());
  }
}
