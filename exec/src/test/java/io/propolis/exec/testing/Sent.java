package io.propolis.exec.testing;

import com.google.common.primitives.Bytes;
import io.propolis.exec.column.Buffer;
import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.ChunkSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A chunk on its way. */
public record Sent(int bucket, List<Byte> bytes) {
  /** Makes one task's sender. */
  public interface Task {
    BatchSender start(Chunk.Sink sink) throws HiveException;
  }

  public static List<Sent> byThreeTasks(
      List<TypeInfo> types, List<Object[]> rows, Random random, Task task) throws HiveException {
    List<Sent> sent = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      BatchSender sender = task.start(into(sent));
      Batches.feed(
          types, rows.subList(i * rows.size() / 3, (i + 1) * rows.size() / 3), random, sender::add);
      sender.finish();
    }
    return sent;
  }

  public static Chunk.Sink into(List<Sent> sent) {
    return (bucket, chunk, count) ->
        sent.add(new Sent(bucket, Bytes.asList(Arrays.copyOf(chunk.data, chunk.limit))));
  }

  public Buffer chunk() {
    return new Buffer().wrap(Bytes.toArray(bytes), 0, bytes.size());
  }

  /** Returns some as an input that is asked for them. */
  public static ChunkSource source(List<Sent> chunks) {
    return new ChunkSource() {
      private int at = -1;

      @Override
      public int next() {
        return ++at < chunks.size() ? chunks.get(at).bucket() : END;
      }

      @Override
      public Buffer chunk() {
        return chunks.get(at).chunk();
      }
    };
  }
}
