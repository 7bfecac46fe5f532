package io.propolis.estimate.sample;

import io.propolis.estimate.metastore.PartitionSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.TableName;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveOperationType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * Asks the session's authorizer what its user may see of one table. Hive itself asks only after
 * planning, and plans a masked query once without its masks.
 */
final class Rights {
  /** Among the masked columns, it stands for all rows. */
  private static final String ROWS = "";

  private static final String REFUSED = "the user may not read it directly";

  private final Table table;
  private final Supplier<List<String>> columnsRead;
  private final HiveConf conf;
  private final SessionState session;
  private final Worker worker;
  private final Map<List<String>, Boolean> grants = new HashMap<>();
  private @Nullable Set<String> masked;

  Rights(PartitionSet partitionSet, HiveConf conf, SessionState session, Worker worker) {
    this.table = partitionSet.table;
    this.columnsRead = partitionSet.columnsRead;
    this.conf = conf;
    this.session = session;
    this.worker = worker;
  }

  /**
   * Tests the right to count the rows, which a grant on any column gives. Ranger takes a request
   * without columns for one of all, so that is sent only where the statement itself names none.
   */
  void checkRows() throws Unavailable {
    check(ROWS, this::hasAnyGrant);
  }

  void checkColumn(String name) throws Unavailable {
    check(name, authorizer -> hasGrant(authorizer, Collections.singletonList(name)));
  }

  private interface Grant {
    boolean isGivenBy(HiveAuthorizer authorizer) throws Unavailable;
  }

  private void check(String column, Grant grant) throws Unavailable {
    boolean enforced = conf.getBoolean("hive.security.authorization.enabled", false);
    try {
      HiveAuthorizer authorizer = session.getAuthorizerV2();
      if (authorizer == null && enforced) {
        throw new Unavailable("Hive's legacy authorization is on");
      }
      // A temporary table is the session's own, and unknown to the authorizer.
      if (authorizer == null || table.isTemporary()) {
        return;
      }
      if (enforced && !grant.isGivenBy(authorizer)) {
        throw new Unavailable(REFUSED);
      }
      if (masked == null) {
        masked = worker.runHere(() -> findMasks(authorizer));
      }
      if (masked.contains(ROWS) || masked.contains(column)) {
        throw new Unavailable("a row filter or mask applies");
      }
    } catch (RuntimeException e) {
      throw new Unavailable(REFUSED);
    }
  }

  private boolean hasAnyGrant(HiveAuthorizer authorizer) throws Unavailable {
    if (grants.containsValue(true)) {
      return true;
    }
    List<String> columns = columnsRead.get();
    for (String column : columns) {
      if (hasGrant(authorizer, Collections.singletonList(column))) {
        return true;
      }
    }
    return columns.isEmpty() && hasGrant(authorizer, columns);
  }

  private boolean hasGrant(HiveAuthorizer authorizer, List<String> columns) throws Unavailable {
    Boolean granted = grants.get(columns);
    if (granted == null) {
      granted = worker.runHere(() -> ask(authorizer, columns));
      grants.put(columns, granted);
    }
    return granted;
  }

  private boolean ask(HiveAuthorizer authorizer, List<String> columns) {
    try {
      authorizer.checkPrivileges(
          HiveOperationType.QUERY,
          Collections.singletonList(objectOf(table, columns)),
          Collections.emptyList(),
          context());
      return true;
    } catch (HiveException e) {
      return false;
    }
  }

  /** A materialized view holds its sources' rows unmasked. Any policy on those hides all of it. */
  private Set<String> findMasks(HiveAuthorizer authorizer) throws Unavailable {
    try {
      if (!authorizer.needTransform()) {
        return Collections.emptySet();
      }
      if (table.isMaterializedView()) {
        for (TableName name : table.getMVMetadata().getSourceTableNames()) {
          Table source = Hive.get().getTable(name.getDb(), name.getTable());
          if (!masksOf(source, authorizer).isEmpty()) {
            return Collections.singleton(ROWS);
          }
        }
      }
      return masksOf(table, authorizer);
    } catch (HiveException e) {
      throw new Unavailable(REFUSED);
    }
  }

  private Set<String> masksOf(Table source, HiveAuthorizer authorizer) throws HiveException {
    Set<String> found = new HashSet<>();
    List<String> names =
        source.getAllCols().stream().map(FieldSchema::getName).collect(Collectors.toList());
    List<HivePrivilegeObject> transformed =
        authorizer.applyRowFilterAndColumnMasking(
            context(), new ArrayList<>(Collections.singleton(objectOf(source, names))));
    for (HivePrivilegeObject it :
        Optional.ofNullable(transformed).orElse(Collections.emptyList())) {
      if (it.getRowFilterExpression() != null) {
        found.add(ROWS);
      }
      List<String> cells = Optional.ofNullable(it.getCellValueTransformers()).orElse(names);
      IntStream.range(0, names.size())
          .filter(i -> !names.get(i).equals(cells.get(i)))
          .forEach(i -> found.add(names.get(i)));
    }
    return found;
  }

  private static HivePrivilegeObject objectOf(Table table, List<String> columns) {
    return new HivePrivilegeObject(
        table.getDbName(),
        table.getTableName(),
        new ArrayList<>(columns),
        table.getOwner(),
        table.getOwnerType());
  }

  /** The command is what an audit log shows. */
  private HiveAuthzContext context() {
    HiveAuthzContext.Builder context = new HiveAuthzContext.Builder();
    context.setUserIpAddress(session.getUserIpAddress());
    context.setForwardedAddresses(session.getForwardedAddresses());
    context.setCommandString("Propolis sampling for " + conf.get("hive.query.id", "a query"));
    return context.build();
  }
}
