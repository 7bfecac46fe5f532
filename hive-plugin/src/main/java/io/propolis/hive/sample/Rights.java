package io.propolis.hive.sample;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.SemanticException;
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
  private final Table table;
  private final HiveConf conf;
  private final SessionState session;
  private final Map<List<String>, Optional<String>> refusals = new HashMap<>();
  private @Nullable Set<String> masked;

  Rights(Table table, HiveConf conf, SessionState session) {
    this.table = table;
    this.conf = conf;
    this.session = session;
  }

  /** Tests the right to count the rows. */
  void checkTable() throws Unavailable {
    check(Collections.emptyList());
  }

  void checkColumn(String name) throws Unavailable {
    checkTable();
    check(Collections.singletonList(name));
  }

  private void check(List<String> columns) throws Unavailable {
    Optional<String> refusal = refusals.computeIfAbsent(columns, this::ask);
    if (refusal.isPresent()) {
      throw new Unavailable(refusal.get());
    }
  }

  private Optional<String> ask(List<String> columns) {
    boolean enforced = conf.getBoolean("hive.security.authorization.enabled", false);
    try {
      HiveAuthorizer authorizer = session.getAuthorizerV2();
      if (authorizer == null) {
        return enforced ? Optional.of("Hive's legacy authorization is on") : Optional.empty();
      }
      // A temporary table is the session's own, and unknown to the authorizer.
      if (table.isTemporary()) {
        return Optional.empty();
      }
      if (enforced) {
        authorizer.checkPrivileges(
            HiveOperationType.QUERY,
            Collections.singletonList(objectOf(columns)),
            Collections.emptyList(),
            context());
      }
      Set<String> hidden = masked(authorizer);
      return hidden.contains("") || !Collections.disjoint(hidden, columns)
          ? Optional.of("a row filter or mask applies")
          : Optional.empty();
    } catch (HiveException | RuntimeException e) {
      return Optional.of("the user may not read it directly");
    }
  }

  /** Returns the masked columns, and an empty name if rows are filtered. */
  private Set<String> masked(HiveAuthorizer authorizer) throws SemanticException {
    if (masked == null) {
      Set<String> found = new HashSet<>();
      List<String> names =
          table.getAllCols().stream().map(FieldSchema::getName).collect(Collectors.toList());
      List<HivePrivilegeObject> transformed =
          authorizer.needTransform()
              ? authorizer.applyRowFilterAndColumnMasking(
                  context(), new ArrayList<>(Collections.singleton(objectOf(names))))
              : null;
      for (HivePrivilegeObject it :
          Optional.ofNullable(transformed).orElse(Collections.emptyList())) {
        if (it.getRowFilterExpression() != null) {
          found.add("");
        }
        List<String> cells = Optional.ofNullable(it.getCellValueTransformers()).orElse(names);
        IntStream.range(0, names.size())
            .filter(i -> !names.get(i).equals(cells.get(i)))
            .forEach(i -> found.add(names.get(i)));
      }
      masked = found;
    }
    return masked;
  }

  private HivePrivilegeObject objectOf(List<String> columns) {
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
