package io.propolis.access;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAccessControlException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;
import org.apache.ranger.authorization.hadoop.config.RangerPluginConfig;
import org.apache.ranger.authorization.utils.JsonUtils;
import org.apache.ranger.plugin.model.RangerPolicy;
import org.apache.ranger.plugin.model.RangerServiceDef;
import org.apache.ranger.plugin.policyengine.RangerAccessRequestImpl;
import org.apache.ranger.plugin.policyengine.RangerAccessResourceImpl;
import org.apache.ranger.plugin.policyengine.RangerAccessResult;
import org.apache.ranger.plugin.policyengine.RangerPluginContext;
import org.apache.ranger.plugin.policyengine.RangerPolicyEngine;
import org.apache.ranger.plugin.policyengine.RangerPolicyEngineImpl;
import org.apache.ranger.plugin.util.ServicePolicies;
import org.jspecify.annotations.Nullable;

/** What Ranger's policy engine decides for one user and table, from ranger-policies.json. */
record RangerPolicies(String user, HivePrivilegeObject table) {
  /** What Ranger's audit log would show as refused. */
  static final List<String> REFUSALS = new ArrayList<>();

  private static final RangerPolicyEngine ENGINE = engine();

  /** A request that names no column is for the whole table. */
  void checkSelect() throws HiveAccessControlException {
    List<String> columns = Objects.requireNonNullElse(table.getColumns(), List.of());
    if (columns.isEmpty()) {
      checkSelect(null);
    }
    for (String column : columns) {
      checkSelect(column);
    }
  }

  private void checkSelect(@Nullable String column) throws HiveAccessControlException {
    if (!evaluate(RangerPolicy.POLICY_TYPE_ACCESS, column).getIsAllowed()) {
      String name = table.getObjectName() + (column == null ? "" : "." + column);
      REFUSALS.add(name);
      throw new HiveAccessControlException("Ranger refuses " + name);
    }
  }

  @Nullable String rowFilter() {
    return evaluate(RangerPolicy.POLICY_TYPE_ROWFILTER, null).getFilterExpr();
  }

  /** The expression that the user sees in place of a column. */
  String masked(String column) {
    RangerAccessResult mask = evaluate(RangerPolicy.POLICY_TYPE_DATAMASK, column);
    if (!mask.isMaskEnabled()) {
      return column;
    }
    return Objects.requireNonNullElse(mask.getMaskedValue(), mask.getMaskTypeDef().getTransformer())
        .replace("{col}", column);
  }

  private RangerAccessResult evaluate(int policyType, @Nullable String column) {
    Map<String, Object> names = new HashMap<>();
    names.put("database", table.getDbname());
    names.put("table", table.getObjectName());
    if (column != null) {
      names.put("column", column);
    }
    RangerAccessResourceImpl resource = new RangerAccessResourceImpl(names);
    return ENGINE.evaluatePolicies(
        new RangerAccessRequestImpl(resource, "select", user, Set.of(), Set.of()),
        policyType,
        null);
  }

  /** The engine alone: Ranger's plugin class would poll an admin server. */
  private static RangerPolicyEngine engine() {
    ServicePolicies policies =
        read("/io/propolis/access/ranger-policies.json", ServicePolicies.class);
    policies.setServiceDef(
        read("/service-defs/ranger-servicedef-hive.json", RangerServiceDef.class));
    RangerPluginConfig config = new RangerPluginConfig("hive", "hive", "test", null, null, null);
    return new RangerPolicyEngineImpl(policies, new RangerPluginContext(config), null);
  }

  private static <T> T read(String resource, Class<T> type) {
    try {
      return JsonUtils.jsonToObject(
          IOUtils.resourceToString(resource, StandardCharsets.UTF_8), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
