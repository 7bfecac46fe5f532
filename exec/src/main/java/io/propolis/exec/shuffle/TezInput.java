package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.tez.runtime.api.AbstractLogicalInput;
import org.apache.tez.runtime.api.Input;
import org.apache.tez.runtime.api.InputContext;
import org.apache.tez.runtime.api.LogicalInput;
import org.apache.tez.runtime.api.MergedLogicalInput;
import org.apache.tez.runtime.api.Reader;
import org.apache.tez.runtime.library.api.KeyValueReader;
import org.apache.tez.runtime.library.api.KeyValuesReader;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ChunkSinkOperator}s have sent to an input that Hive does not read itself. */
public final class TezInput implements ChunkSource {
  /** A key and a value each start with a byte that tells NULL. */
  private static final int HEADER = 1;

  private final TezContext context = (TezContext) MapredContext.get();
  private final String name;
  private final LogicalInput input;
  private final Buffer chunk = new Buffer();
  private @Nullable Reader reader;
  private Iterator<Object> values = Collections.emptyIterator();
  private int bucket;

  /** Starts to fetch the output of a vertex or a union. */
  public TezInput(String name) throws HiveException {
    this.name = name;
    input = context.getInput(name);
    try {
      input.start();
    } catch (Exception e) {
      throw new HiveException("cannot fetch from " + name, e);
    }
  }

  /** Returns what Tez has told the input, or its first branch. */
  public InputContext context() {
    Input first =
        input instanceof MergedLogicalInput
            ? ((MergedLogicalInput) input).getInputs().get(0)
            : input;
    return ((AbstractLogicalInput) first).getContext();
  }

  @Override
  public int next() throws HiveException {
    try {
      if (reader == null) {
        context.getTezProcessorContext().waitForAnyInputReady(Collections.singletonList(input));
        reader = input.getReader();
      }
      while (!values.hasNext()) {
        if (!nextKey(reader)) {
          return END;
        }
      }
    } catch (Exception e) {
      throw new HiveException("cannot read from " + name, e);
    }
    BytesWritable value = (BytesWritable) values.next();
    int start = HEADER + WritableUtils.decodeVIntSize(value.getBytes()[HEADER]);
    chunk.wrap(value.getBytes(), start, value.getLength() - start);
    return bucket;
  }

  private boolean nextKey(Reader records) throws IOException {
    if (records instanceof KeyValueReader) {
      // A broadcast has one bucket.
      KeyValueReader broadcast = (KeyValueReader) records;
      if (!broadcast.next()) {
        return false;
      }
      values = Collections.singleton(broadcast.getCurrentValue()).iterator();
      return true;
    }
    KeyValuesReader sorted = (KeyValuesReader) records;
    if (!sorted.next()) {
      return false;
    }
    // An integer that sorts as bytes has its sign turned round.
    byte[] key = ((BytesWritable) sorted.getCurrentKey()).getBytes();
    bucket = WritableComparator.readInt(key, HEADER) ^ Integer.MIN_VALUE;
    values = sorted.getCurrentValues().iterator();
    return true;
  }

  @Override
  public Buffer chunk() {
    return chunk;
  }
}
