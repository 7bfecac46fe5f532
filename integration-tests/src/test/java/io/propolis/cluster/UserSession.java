package io.propolis.cluster;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.rows.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A session as HiveServer2 keeps one under doAs: each has a new proxy user, on top of the server's
 * login, and that user's file systems are closed with it.
 */
final class UserSession implements HiveSession {
  final UserGroupInformation user;
  private final HiveSession session;

  UserSession(String name, Map<String, String> settings) throws IOException {
    user = UserGroupInformation.createProxyUser(name, UserGroupInformation.getLoginUser());
    session = asUser(() -> EmbeddedHive.get().openLeanSession(settings));
  }

  @Override
  public Rows execute(String sql) {
    return asUser(() -> session.execute(sql));
  }

  FileSystem hdfs() throws IOException, InterruptedException {
    return hdfsOf(user);
  }

  static FileSystem hdfsOf(UserGroupInformation user) throws IOException, InterruptedException {
    Configuration conf = new Configuration();
    return user.doAs((PrivilegedExceptionAction<FileSystem>) () -> FileSystem.get(conf));
  }

  @Override
  public void close() {
    asUser(
        () -> {
          session.close();
          return session;
        });
    try {
      FileSystem.closeAllForUGI(user);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <T> T asUser(PrivilegedAction<T> work) {
    return user.doAs(work);
  }
}
