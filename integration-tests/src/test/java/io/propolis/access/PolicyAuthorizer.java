package io.propolis.access;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.security.HiveAuthenticationProvider;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAccessControlException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizerFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzSessionContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveMetastoreClientFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveOperationType;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.hadoop.hive.ql.security.authorization.plugin.fallback.FallbackHiveAuthorizer;
import org.apache.hive.com.google.common.util.concurrent.Uninterruptibles;

/** Column grants, row filters and column masks, as Ranger has them, for one test at a time. */
public class PolicyAuthorizer implements HiveAuthorizerFactory {
  /** What is refused: tables, and columns as {@code table.column}. All else is granted. */
  public static Set<String> denied = Set.of();

  /** Row filters by table, and masks by {@code table.column}. */
  public static Map<String, String> transforms = Map.of();

  /** Tables with grants on named columns only. As Ranger does, it refuses a request without any. */
  static Set<String> grantedByColumn = Set.of();

  /** What Ranger's audit log would show as refused. */
  static final List<String> REFUSALS = new ArrayList<>();

  /** How long each of the sampler's requests takes. */
  static Duration samplerDelay = Duration.ZERO;

  /** The tables and columns that Hive last asked for. */
  static Set<String> requested = Set.of();

  @Override
  public HiveAuthorizer createHiveAuthorizer(
      HiveMetastoreClientFactory clients,
      HiveConf conf,
      HiveAuthenticationProvider authenticator,
      HiveAuthzSessionContext session) {
    return new FallbackHiveAuthorizer(conf, authenticator, session) {
      @Override
      public void checkPrivileges(
          HiveOperationType operation,
          List<HivePrivilegeObject> inputs,
          List<HivePrivilegeObject> outputs,
          HiveAuthzContext context)
          throws HiveAccessControlException {
        boolean isSampler = String.valueOf(context.getCommandString()).startsWith("Propolis");
        if (isSampler) {
          Uninterruptibles.sleepUninterruptibly(samplerDelay.toMillis(), TimeUnit.MILLISECONDS);
        }
        check(inputs, isSampler);
      }

      @Override
      public boolean needTransform() {
        return !transforms.isEmpty();
      }

      @Override
      public List<HivePrivilegeObject> applyRowFilterAndColumnMasking(
          HiveAuthzContext context, List<HivePrivilegeObject> tables) {
        return tables.stream().filter(PolicyAuthorizer::transform).toList();
      }
    };
  }

  private static void check(List<HivePrivilegeObject> inputs, boolean isSampler)
      throws HiveAccessControlException {
    requested = new TreeSet<>();
    for (HivePrivilegeObject input : inputs) {
      if (input.getType() == HivePrivilegeObject.HivePrivilegeObjectType.TABLE_OR_VIEW) {
        requested.add(input.getObjectName());
        if (input.getColumns() != null) {
          input.getColumns().forEach(column -> requested.add(input.getObjectName() + "." + column));
        }
      }
    }
    for (String name : requested) {
      // Hive names no columns for an EXPLAIN, by which the tests see what was sampled.
      boolean asksForAll =
          isSampler && requested.stream().noneMatch(it -> it.startsWith(name + "."));
      if (denied.contains(name) || (asksForAll && grantedByColumn.contains(name))) {
        REFUSALS.add(name);
        throw new HiveAccessControlException("no SELECT on " + name);
      }
    }
  }

  private static boolean transform(HivePrivilegeObject table) {
    List<String> cells = new ArrayList<>();
    for (String column : table.getColumns()) {
      cells.add(transforms.getOrDefault(table.getObjectName() + "." + column, column));
    }
    table.setCellValueTransformers(cells);
    table.setRowFilterExpression(transforms.get(table.getObjectName()));
    return table.getRowFilterExpression() != null || !cells.equals(table.getColumns());
  }
}
