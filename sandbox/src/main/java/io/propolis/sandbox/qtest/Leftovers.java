package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.HiveSession;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.thrift.TException;

/** Remembers what the warehouse holds before a file runs, to remove what the file adds. */
@SuppressWarnings("deprecation") // Hive 4.0 has only these forms of the metastore's calls.
public final class Leftovers {
  private static final String DEFAULT = "default";

  private final Contents before;

  public Leftovers() {
    before = Contents.now();
  }

  public void remove() {
    Contents now = Contents.now();
    try (HiveSession session = EmbeddedHive.get().openSession(EmbeddedHive.TRANSACTIONAL)) {
      // A table cannot go while a materialized view reads it.
      added(now, Contents::views)
          .forEach(name -> session.execute("DROP MATERIALIZED VIEW `" + name + "`"));
      added(now, Contents::databases)
          .forEach(name -> session.execute("DROP DATABASE `" + name + "` CASCADE"));
      added(now, Contents::functions)
          .forEach(name -> session.execute("DROP FUNCTION `" + name + "`"));
      HiveConf conf = EmbeddedHive.get().newConf();
      IMetaStoreClient metastore = Hive.get(conf).getMSC();
      for (String table : added(now, Contents::tables)) {
        metastore.dropTable(DEFAULT, table, true, true, true);
      }
      for (String role : added(now, Contents::roles)) {
        metastore.drop_role(role);
      }
      // An external table leaves its files, which the next table of its name would show.
      for (Path folder : added(now, Contents::folders)) {
        folder.getFileSystem(conf).delete(folder, true);
      }
    } catch (HiveException | TException | IOException e) {
      throw new IllegalStateException("Cannot clean the warehouse", e);
    }
  }

  private <T> List<T> added(Contents now, Function<Contents, List<T>> kind) {
    return kind.apply(now).stream().filter(each -> !kind.apply(before).contains(each)).toList();
  }

  private record Contents(
      List<String> databases,
      List<String> views,
      List<String> tables,
      List<String> functions,
      List<String> roles,
      List<Path> folders) {
    static Contents now() {
      HiveConf conf = EmbeddedHive.get().newConf();
      try {
        IMetaStoreClient metastore = Hive.get(conf).getMSC();
        Path warehouse = new Path(metastore.getDatabase(DEFAULT).getLocationUri());
        FileSystem files = warehouse.getFileSystem(conf);
        files.mkdirs(warehouse);
        return new Contents(
            metastore.getAllDatabases(),
            metastore.getTables(DEFAULT, "*", TableType.MATERIALIZED_VIEW),
            metastore.getAllTables(DEFAULT),
            metastore.getFunctions(DEFAULT, "*"),
            metastore.listRoleNames(),
            Arrays.stream(files.listStatus(warehouse)).map(FileStatus::getPath).toList());
      } catch (HiveException | TException | IOException e) {
        throw new IllegalStateException("Cannot list the warehouse", e);
      } finally {
        // Or the next session on this thread would inherit this client and its settings.
        Hive.closeCurrent();
      }
    }
  }
}
