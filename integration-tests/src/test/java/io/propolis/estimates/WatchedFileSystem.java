package io.propolis.estimates;

import java.io.IOException;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.com.google.common.util.concurrent.Uninterruptibles;

/** Local files as {@code watched:///}. It notes what the sampler does, and can hang or fail it. */
public class WatchedFileSystem extends RawLocalFileSystem {
  static final Set<String> OPENED = ConcurrentHashMap.newKeySet();
  static final Set<String> USERS = ConcurrentHashMap.newKeySet();
  static final AtomicInteger LISTINGS = new AtomicInteger();

  static volatile CountDownLatch opening = new CountDownLatch(0);
  static volatile CountDownLatch listing = new CountDownLatch(0);
  static volatile boolean failing;
  static volatile boolean forbidden;

  /** Whether opening a file takes until the thread is interrupted. */
  static volatile boolean sleeping;

  static void reset() {
    opening.countDown();
    listing.countDown();
    failing = false;
    forbidden = false;
    sleeping = false;
    OPENED.clear();
    USERS.clear();
    LISTINGS.set(0);
  }

  @Override
  public String getScheme() {
    return "watched";
  }

  @Override
  public URI getUri() {
    return URI.create("watched:///");
  }

  private static boolean isSampler() {
    return Thread.currentThread().getName().startsWith("propolis-sample");
  }

  @Override
  public FSDataInputStream open(Path file, int buffer) throws IOException {
    if (isSampler()) {
      OPENED.add(file.toUri().getPath());
      USERS.add(UserGroupInformation.getCurrentUser().getUserName());
      Uninterruptibles.awaitUninterruptibly(opening);
      while (sleeping && !Thread.interrupted()) {
        LockSupport.park();
      }
      access(file, FsAction.READ);
      if (failing) {
        throw new IOException("a secret value");
      }
    }
    return super.open(file, buffer);
  }

  @Override
  public void access(Path file, FsAction action) throws AccessControlException {
    if (forbidden) {
      throw new AccessControlException("Permission denied");
    }
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    if (isSampler()) {
      LISTINGS.incrementAndGet();
      Uninterruptibles.awaitUninterruptibly(listing);
    }
    return super.listStatus(folder);
  }

  /** The inherited status cannot load its permissions under another scheme. */
  @Override
  public FileStatus getFileStatus(Path file) throws IOException {
    FileStatus it = super.getFileStatus(file);
    return new FileStatus(
        it.getLen(),
        it.isDirectory(),
        1,
        it.getBlockSize(),
        it.getModificationTime(),
        makeQualified(file));
  }
}
