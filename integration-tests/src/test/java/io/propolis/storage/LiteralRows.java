package io.propolis.storage;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Reads rows that are chosen when a scan is split, and written as in {@code 1,10 2,20}. */
abstract class LiteralRows implements InputFormat<NullWritable, Text> {
  abstract String rows(JobConf job);

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) {
    return new InputSplit[] {new Split(FileInputFormat.getInputPaths(job)[0], rows(job))};
  }

  @Override
  public RecordReader<NullWritable, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) {
    return new Reader(List.of(((Split) split).rows.split(" ", -1)).iterator());
  }

  /** Hive wants every split to have a path. */
  public static final class Split extends FileSplit {
    private String rows = "";

    public Split() {}

    Split(Path table, String rows) {
      super(table, 0, 1, new String[0]);
      this.rows = rows;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      super.write(out);
      out.writeUTF(rows);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      super.readFields(in);
      rows = in.readUTF();
    }
  }

  private record Reader(Iterator<String> rows) implements RecordReader<NullWritable, Text> {
    @Override
    public boolean next(NullWritable key, Text value) {
      if (!rows.hasNext()) {
        return false;
      }
      value.set(rows.next().replace(',', '\1'));
      return true;
    }

    @Override
    public NullWritable createKey() {
      return NullWritable.get();
    }

    @Override
    public Text createValue() {
      return new Text();
    }

    @Override
    public long getPos() {
      return 0;
    }

    @Override
    public float getProgress() {
      return rows.hasNext() ? 0 : 1;
    }

    @Override
    public void close() {}
  }
}
