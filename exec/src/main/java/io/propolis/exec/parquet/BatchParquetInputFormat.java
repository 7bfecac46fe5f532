package io.propolis.exec.parquet;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Hive's format, with a {@link SplitReader} for vectorized vertices. Hive's vectorizer tests the
 * types of a table only for its own class.
 */
public final class BatchParquetInputFormat extends MapredParquetInputFormat {
  @Override
  @SuppressWarnings("unchecked") // Hive's formats give batches in place of their rows.
  public RecordReader<NullWritable, ArrayWritable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return Utilities.getIsVectorized(job)
        ? (RecordReader<NullWritable, ArrayWritable>) (Object) new SplitReader(split, job)
        : super.getRecordReader(split, job, reporter);
  }
}
