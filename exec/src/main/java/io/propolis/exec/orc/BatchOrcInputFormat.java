package io.propolis.exec.orc;

import io.propolis.exec.repair.FloatFilterOrcInputFormat;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.orc.OrcStruct;
import org.apache.hadoop.hive.ql.io.orc.VectorizedOrcAcidRowBatchReader;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Hive's format, whose vectorized readers get our {@link Decoders}. A scan has only one format, so
 * this one includes the repair of splits.
 */
public final class BatchOrcInputFormat extends FloatFilterOrcInputFormat {
  @Override
  public RecordReader<NullWritable, OrcStruct> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    RecordReader<NullWritable, OrcStruct> reader = super.getRecordReader(split, job, reporter);
    if (Utilities.getIsVectorized(job)) {
      String name =
          VectorizedOrcAcidRowBatchReader.class.isInstance(reader) ? "innerReader" : "reader";
      try {
        Decoders.install((org.apache.orc.RecordReader) Decoders.field(reader, name));
      } catch (ReflectiveOperationException e) {
        throw new IOException("Propolis cannot decode " + split, e);
      }
    }
    return reader;
  }
}
