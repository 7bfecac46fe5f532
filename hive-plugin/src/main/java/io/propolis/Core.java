package io.propolis;

import io.propolis.hive.joins.BoundHashTables;
import io.propolis.hive.joins.SharedJoins;
import io.propolis.hive.planner.MetadataHandlers;
import io.propolis.hive.planner.PhysicalPhase;
import io.propolis.hive.planner.PlannerAdvice;
import io.propolis.hive.planner.RevisedCalls;
import io.propolis.hive.planner.Sampling;
import io.propolis.hive.planner.VertexManagers;
import io.propolis.hive.statement.AdaptedCalls;
import io.propolis.hive.statement.RunLog;
import io.propolis.hive.statement.ServerOptions;
import io.propolis.hive.statement.SessionMode;
import io.propolis.hive.statement.StatementAdvice;
import io.propolis.rules.Families;
import io.propolis.weave.Installer;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** The advice without which Propolis stands down. */
public final class Core implements Patch {
  static void install(Callable<Instrumentation> agent, Consumer<String> complaints) {
    List<Class<? extends Patch>> optional = new ArrayList<>(Families.woven());
    optional.add(Sampling.class);
    optional.add(BoundHashTables.class);
    optional.add(SharedJoins.class);
    optional.add(VertexManagers.class);
    optional.add(RunLog.class);
    optional.add(MetadataHandlers.class);
    Installer.install(Core.class, optional, agent, complaints);
  }

  @Override
  public List<JoinPoint> joinPoints() {
    List<JoinPoint> points = new ArrayList<>(StatementAdvice.joinPoints());
    points.addAll(ServerOptions.joinPoints());
    points.add(SessionMode.joinPoint());
    points.add(AdaptedCalls.joinPoint());
    points.addAll(PlannerAdvice.joinPoints());
    points.addAll(PhysicalPhase.joinPoints());
    points.addAll(RevisedCalls.joinPoints());
    return points;
  }
}
