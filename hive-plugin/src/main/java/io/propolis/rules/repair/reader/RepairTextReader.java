package io.propolis.rules.repair.reader;

import net.bytebuddy.asm.Advice;
import io.propolis.weave.JoinPoint;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc;
import io.propolis.weave.WovenRepair;

import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc.VectorDeserializeType;
import io.propolis.hive.modes.Scan;
import io.propolis.hive.modes.Readers;

/**
 * Has a vectorized scan of text files parse its lines by the table's SerDe, as row mode does,
 * wherever Hive's vectorized parser {@linkplain Readers#misreadsText misreads them}. The operators
 * after the scan stay vectorized.
 */
public final class RepairTextReader extends WovenRepair {
  public RepairTextReader() {
    super(
        "Reads a text file's collections, BINARY values, encoding and delimiters as in row mode",
        JoinPoint.ql("parse.TaskCompiler", "compile", Compiled.class));
  }

  /** Hive has finished the tasks. */
  public static void repair(List<Task<?>> tasks) {
    for (Scan scan : Scan.of(tasks, null)) {
      for (PartitionDesc partition : scan.partitions) {
        VectorPartitionDesc reader = partition.getVectorPartitionDesc();
        if (scan.vertex != null
            && scan.vertex.getVectorMode()
            && reader != null
            && reader.getVectorDeserializeType() == VectorDeserializeType.LAZY_SIMPLE
            && Readers.misreadsText(scan.operator, partition)
            && acts(RepairTextReader.class)) {
          partition.setVectorPartitionDesc(
              VectorPartitionDesc.createRowDeserialize(
                  reader.getInputFileFormatClassName(),
                  /* isInputFileFormatSelfDescribing= */ false,
                  partition.getDeserializerClassName(),
                  reader.getDataTypeInfos()));
        }
      }
    }
  }

  static final class Compiled {
    @Advice.OnMethodExit
    static void exit(@Advice.Argument(1) List<Task<?>> tasks) {
      repair(tasks);
    }
  }
}
