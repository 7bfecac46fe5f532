package io.propolis.sandbox.hive;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.ql.exec.tez.DagUtils;

/**
 * The local file system without child processes. Lacking its native library, Hadoop starts {@code
 * chmod} for every file that it creates and {@code ls} for every permission that it reads.
 */
public final class QuickLocalFileSystem extends LocalFileSystem {
  /**
   * The path under which Hive sees the warehouse. Hive reads no rows from an ACID table that lies
   * below a folder whose name starts with a dot, as the sandbox's does.
   */
  static final String WAREHOUSE = "/propolis-warehouse";

  private static volatile File warehouse = new File(WAREHOUSE);

  public QuickLocalFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  static void mountWarehouse(File folder) {
    warehouse = folder;
  }

  /** Refuses to overwrite a file, as HDFS does. Hive relies on that to name a table's files. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return !pathToFile(target).isFile() && super.rename(source, target);
  }

  private static final class Raw extends RawLocalFileSystem {
    /** Hive uses this URL as a path without decoding it, which fails if it has a space in it. */
    private static final URI HIVE_JAR =
        URI.create(DagUtils.class.getProtectionDomain().getCodeSource().getLocation().toString());

    @Override
    public File pathToFile(Path path) {
      File file = super.pathToFile(path);
      if (file.getPath().equals(HIVE_JAR.getRawPath())) {
        return new File(HIVE_JAR);
      }
      return file.toPath().startsWith(WAREHOUSE)
          ? new File(warehouse, file.getPath().substring(WAREHOUSE.length()))
          : file;
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      String bits =
          permission.getUserAction().SYMBOL
              + permission.getGroupAction().SYMBOL
              + permission.getOtherAction().SYMBOL;
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(), PosixFilePermissions.fromString(bits));
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus status = super.getFileStatus(path);
      PosixFileAttributes attributes;
      try {
        attributes = Files.readAttributes(pathToFile(path).toPath(), PosixFileAttributes.class);
      } catch (NoSuchFileException e) {
        throw new FileNotFoundException("File " + path + " does not exist");
      }
      return new FileStatus(
          status.getLen(),
          status.isDirectory(),
          status.getReplication(),
          status.getBlockSize(),
          status.getModificationTime(),
          status.getAccessTime(),
          FsPermission.valueOf("-" + PosixFilePermissions.toString(attributes.permissions())),
          attributes.owner().getName(),
          attributes.group().getName(),
          makeQualified(path));
    }
  }
}
