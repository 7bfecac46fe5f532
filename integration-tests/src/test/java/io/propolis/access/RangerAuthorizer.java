package io.propolis.access;

import java.util.List;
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

/** Passes Hive's questions about the tables that a statement reads to {@link RangerPolicies}. */
public class RangerAuthorizer implements HiveAuthorizerFactory {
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
        for (HivePrivilegeObject input : inputs) {
          if (input.getType() == HivePrivilegeObject.HivePrivilegeObjectType.TABLE_OR_VIEW) {
            new RangerPolicies(authenticator.getUserName(), input).checkSelect();
          }
        }
      }

      @Override
      public boolean needTransform() {
        return true;
      }

      @Override
      public List<HivePrivilegeObject> applyRowFilterAndColumnMasking(
          HiveAuthzContext context, List<HivePrivilegeObject> tables) {
        return tables.stream().filter(it -> transform(authenticator.getUserName(), it)).toList();
      }
    };
  }

  private static boolean transform(String user, HivePrivilegeObject table) {
    RangerPolicies policies = new RangerPolicies(user, table);
    table.setRowFilterExpression(policies.rowFilter());
    table.setCellValueTransformers(table.getColumns().stream().map(policies::masked).toList());
    return table.getRowFilterExpression() != null
        || !table.getCellValueTransformers().equals(table.getColumns());
  }
}
