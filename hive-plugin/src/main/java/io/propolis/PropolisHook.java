package io.propolis;

import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;

/** Installs Propolis when named in {@code hive.query.lifetime.hooks}. */
public final class PropolisHook implements QueryLifeTimeHook {
  @Override
  public void beforeCompile(QueryLifeTimeHookContext context) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext context, boolean hasError) {}

  @Override
  public void beforeExecution(QueryLifeTimeHookContext context) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext context, boolean hasError) {}
}
