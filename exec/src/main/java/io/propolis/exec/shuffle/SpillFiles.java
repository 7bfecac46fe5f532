package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Chunks on a task's local disks, in one file for each bucket. */
public final class SpillFiles implements Chunk.Sink {
  /** Takes one chunk that has been read back. */
  public interface Reader {
    void accept(Buffer chunk) throws HiveException;
  }

  private static final int BUFFER_BYTES = 1 << 15;

  private static final class Spill {
    final Path path;
    final DataOutputStream out;
    long chunks;
    long rows;

    Spill(Path path) throws IOException {
      this.path = path;
      out =
          new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path), BUFFER_BYTES));
    }
  }

  private final @Nullable String directories;
  private final Map<Integer, Spill> spills = new HashMap<>();

  /** Takes a list of directories as {@code HiveUtils.getLocalDirList} gives it. */
  public SpillFiles(@Nullable String directories) {
    this.directories = directories;
  }

  @Override
  public void accept(int bucket, Buffer chunk, int rows) throws HiveException {
    try {
      Spill spill = spills.get(bucket);
      if (spill == null) {
        File file = FileUtils.createLocalDirsTempFile(directories, "propolis-", ".spill", false);
        spill = new Spill(file.toPath());
        spills.put(bucket, spill);
        Spills.count(Spills.FILES, 1);
      }
      spill.out.writeInt(chunk.limit);
      spill.out.write(chunk.data, 0, chunk.limit);
      spill.chunks++;
      spill.rows += rows;
      Spills.count(Spills.BYTES, chunk.limit);
    } catch (IOException e) {
      throw new HiveException("cannot spill to " + directories, e);
    }
  }

  public long rows(int bucket) {
    Spill spill = spills.get(bucket);
    return spill == null ? 0 : spill.rows;
  }

  /** Reads a bucket's chunks, and deletes them. */
  public void drain(int bucket, Reader reader) throws HiveException {
    read(bucket, reader);
    discard(bucket);
  }

  /** Reads a bucket's chunks in the order in which they came. It takes no more afterwards. */
  public void read(int bucket, Reader reader) throws HiveException {
    Spill spill = spills.get(bucket);
    if (spill == null) {
      return;
    }
    try {
      spill.out.close();
      try (DataInputStream in =
          new DataInputStream(
              new BufferedInputStream(Files.newInputStream(spill.path), BUFFER_BYTES))) {
        Buffer chunk = new Buffer();
        for (long i = 0; i < spill.chunks; i++) {
          chunk.clear();
          chunk.extend(in.readInt());
          in.readFully(chunk.data, 0, chunk.limit);
          reader.accept(chunk);
        }
      }
    } catch (IOException e) {
      throw new HiveException("cannot read back " + spill.path, e);
    }
  }

  /** Deletes what is left, as after a failure. */
  public void discard() {
    new ArrayList<>(spills.keySet()).forEach(this::discard);
  }

  /** Deletes one bucket. */
  public void discard(int bucket) {
    Spill spill = spills.remove(bucket);
    if (spill != null) {
      org.apache.hadoop.io.IOUtils.closeStream(spill.out);
      org.apache.hadoop.fs.FileUtil.fullyDelete(spill.path.toFile());
    }
  }
}
