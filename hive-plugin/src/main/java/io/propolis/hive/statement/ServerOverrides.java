package io.propolis.hive.statement;

import io.propolis.engine.settings.Overrides;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.com.google.common.base.Suppliers;

/** The overrides that this server has for a statement, at this moment. */
final class ServerOverrides implements Overrides {
  private final Supplier<String> fingerprint;
  private final Supplier<String> formerFingerprint;

  ServerOverrides(Supplier<String> fingerprint, String sql) {
    this.fingerprint = fingerprint;
    formerFingerprint = Suppliers.memoize(() -> Fingerprint.former(sql));
  }

  @Override
  public Map<String, String> controlFile() {
    return Server.controlFile();
  }

  @Override
  public boolean isSetBySession(String key) {
    SessionState session = SessionState.get();
    return session != null && session.getOverriddenConfigurations().containsKey(key);
  }

  @Override
  public Map<String, String> lastGoodValues() {
    return SessionMode.lastGood();
  }

  @Override
  public boolean isStatement(String wanted) {
    return wanted.equals(fingerprint.get()) || wanted.equals(formerFingerprint.get());
  }

  @Override
  public Set<String> failedRewrites() {
    return Server.fallbacks().of(fingerprint);
  }
}
