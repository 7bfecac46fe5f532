package io.propolis;

import net.bytebuddy.agent.ByteBuddyAgent;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.slf4j.LoggerFactory;

/**
 * Installs Propolis when named in {@code hive.query.lifetime.hooks}. Hive creates its hooks before
 * it compiles, so the first statement already benefits; the callbacks have nothing left to do.
 */
public final class PropolisHook implements QueryLifeTimeHook {
  /** Attaches to this JVM, unless the agent or an earlier hook has. */
  public PropolisHook() {
    Core.install(ByteBuddyAgent::install, LoggerFactory.getLogger("io.propolis")::warn);
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext context) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext context, boolean hasError) {}

  @Override
  public void beforeExecution(QueryLifeTimeHookContext context) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext context, boolean hasError) {}
}
