package io.propolis.rules.repair.reader;

import io.propolis.hive.modes.Readers;
import io.propolis.hive.modes.Scan;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc;
import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc.VectorDeserializeType;

/**
 * Has a vectorized scan parse text files by their SerDe, as row mode does, if they have another
 * encoding than UTF-8 or other delimiters than their table. Hive's vectorized parser overlooks
 * both. The operators after the scan stay vectorized.
 */
public final class RepairTextReader extends WovenRepair {
  public RepairTextReader() {
    super(
        "Reads a text file in its own encoding, and by its partition's delimiters",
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
            && Readers.hasOwnOptions(partition)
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
