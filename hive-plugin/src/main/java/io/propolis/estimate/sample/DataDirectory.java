package io.propolis.estimate.sample;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import org.apache.hadoop.hive.ql.io.AcidDirectory;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hive.common.util.Ref;
import org.jspecify.annotations.Nullable;

/** The data files of a table or partition, as a scan would find them. */
final class DataDirectory {
  /** In the order of their paths. */
  final List<FileStatus> files = new ArrayList<>();

  /** The files in which an ACID table notes its deleted rows. */
  final List<FileStatus> deletions = new ArrayList<>();

  /** Whether its files hold no row that is deleted, aborted or not yet committed. */
  boolean showsAllRows = true;

  private final FileSystem fileSystem;
  private final Quota entries;

  private DataDirectory(FileSystem fileSystem, Quota entries) {
    this.fileSystem = fileSystem;
    this.entries = entries;
  }

  /** Takes a snapshot if the table is transactional. */
  static DataDirectory list(
      Path path, @Nullable ValidWriteIdList snapshot, Configuration conf, Quota entries)
      throws IOException, Unavailable {
    DataDirectory directory = new DataDirectory(path.getFileSystem(conf), entries);
    try {
      if (snapshot != null) {
        directory.addVisible(path, snapshot, conf);
      } else {
        directory.add(path, directory.files);
      }
    } catch (FileNotFoundException e) {
      // Hive reads a missing directory as an empty one.
      directory.files.clear();
    }
    directory.files.sort(Comparator.comparing(FileStatus::getPath));
    directory.deletions.sort(Comparator.comparing(FileStatus::getPath));
    return directory;
  }

  long bytes() {
    return files.stream().mapToLong(FileStatus::getLen).sum();
  }

  private void add(Path path, List<FileStatus> found) throws IOException, Unavailable {
    RemoteIterator<FileStatus> children = fileSystem.listStatusIterator(path);
    while (children.hasNext()) {
      entries.spend(1);
      FileStatus child = children.next();
      if (FileUtils.HIDDEN_FILES_PATH_FILTER.accept(child.getPath())) {
        if (child.isDirectory()) {
          add(child.getPath(), found);
        } else if (child.getLen() > 0) {
          found.add(child);
        }
      }
    }
  }

  /** Leaves out what a compaction has replaced, and what the statement's transaction cannot see. */
  private void addVisible(Path path, ValidWriteIdList snapshot, Configuration conf)
      throws IOException, Unavailable {
    AcidDirectory state =
        AcidUtils.getAcidState(fileSystem, path, conf, snapshot, Ref.from(false), true);
    if (state.getBaseDirectory() != null) {
      add(state.getBaseDirectory(), files);
    }
    entries.spend(state.getOriginalFiles().size());
    state.getOriginalFiles().forEach(file -> files.add(file.getFileStatus()));
    for (AcidUtils.ParsedDelta delta : state.getCurrentDirectories()) {
      add(delta.getPath(), delta.isDeleteDelta() ? deletions : files);
      showsAllRows &=
          !delta.isDeleteDelta()
              && snapshot.isWriteIdRangeValid(delta.getMinWriteId(), delta.getMaxWriteId())
                  == ValidWriteIdList.RangeResponse.ALL;
    }
    files.removeIf(DataDirectory::holdsNoRows);
    deletions.removeIf(DataDirectory::holdsNoRows);
  }

  private static boolean holdsNoRows(FileStatus file) {
    return file.getLen() == 0
        || file.getPath().getName().endsWith(AcidUtils.DELTA_SIDE_FILE_SUFFIX);
  }
}
