package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.LongLane;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Chunks in one file on a task's local disks, which can be read back in any order. */
public final class ChunkFile {
  private final File path;
  private final RandomAccessFile file;

  /** Where each chunk starts, and after those where the last one ends. */
  private final LongLane starts = new LongLane();

  /** Takes a list of directories as {@code HiveUtils.getLocalDirList} gives it. */
  public ChunkFile(@Nullable String directories) throws HiveException {
    try {
      path = FileUtils.createLocalDirsTempFile(directories, "propolis-", ".spill", false);
      file = new RandomAccessFile(path, "rw");
    } catch (IOException e) {
      throw new HiveException("cannot spill to " + directories, e);
    }
    starts.add(0);
    Spills.count(Spills.FILES, 1);
  }

  public int chunks() {
    return starts.size - 1;
  }

  public void append(Buffer chunk) throws HiveException {
    long end = starts.values[chunks()];
    try {
      file.seek(end);
      file.write(chunk.data, 0, chunk.limit);
    } catch (IOException e) {
      throw new HiveException("cannot spill to " + path, e);
    }
    starts.add(end + chunk.limit);
    Spills.count(Spills.BYTES, chunk.limit);
  }

  /** Replaces the bytes of a buffer by one chunk. */
  public void read(int index, Buffer chunk) throws HiveException {
    chunk.clear();
    chunk.extend(starts.values[index + 1] - starts.values[index]);
    try {
      file.seek(starts.values[index]);
      file.readFully(chunk.data, 0, chunk.limit);
    } catch (IOException e) {
      throw new HiveException("cannot read back " + path, e);
    }
  }

  public void delete() {
    IOUtils.closeStream(file);
    FileUtil.fullyDelete(path);
  }
}
