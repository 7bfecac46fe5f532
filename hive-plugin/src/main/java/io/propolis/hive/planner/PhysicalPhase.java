package io.propolis.hive.planner;

import io.propolis.engine.settings.Settings;
import io.propolis.hive.install.JoinPoint;
import io.propolis.hive.statement.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.optimizer.physical.VectorizerReason;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;

/**
 * Shows the vertices of a Tez plan to the physical rules, and then holds Hive's vectorizer to their
 * choices.
 */
// Assigning to a parameter is how advice replaces a result.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
public final class PhysicalPhase {
  private static final String VECTORIZER = "optimizer.physical.Vectorizer";
  private static final String DISPATCHER = VECTORIZER + "$VectorizationDispatcher";
  private static final ThreadLocal<List<TezVertex>> VERTICES = new ThreadLocal<>();

  private PhysicalPhase() {}

  public static List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql("parse.TezCompiler", "optimizeTaskPlan", Tasks.class),
        JoinPoint.ql(DISPATCHER, "convertMapWork", Work.class),
        JoinPoint.ql(DISPATCHER, "convertReduceWork", Work.class),
        JoinPoint.ql(VECTORIZER, "validateAndVectorizeOperator", OneOperator.class));
  }

  /** Runs the rules. */
  public static void open(List<Task<?>> tasks, ParseContext context) {
    Optional<Statement> statement =
        Statement.current().filter(it -> it.settings().mode() != Settings.Mode.OFF);
    if (statement.isPresent()) {
      List<TezVertex> vertices =
          Utilities.getTezTasks(tasks).stream()
              .flatMap(task -> task.getWork().getAllWork().stream())
              .map(work -> new TezVertex(work, context.getConf()))
              .collect(Collectors.toList());
      vertices.forEach(statement.get().physicalPipeline()::run);
      VERTICES.set(vertices);
    }
  }

  public static void close() {
    VERTICES.remove();
  }

  private static Stream<TezVertex> vertices() {
    List<TezVertex> vertices = VERTICES.get();
    if (vertices == null) {
      VERTICES.remove();
    }
    return vertices == null ? Stream.empty() : vertices.stream();
  }

  /** Returns whether the vectorizer is to pass a vertex by, and tells EXPLAIN VECTORIZATION why. */
  public static boolean staysInRowMode(BaseWork work) {
    if (vertices().noneMatch(vertex -> vertex.work().equals(work) && vertex.isInRowMode())) {
      return false;
    }
    work.setVectorizationEnabled(true);
    work.setNotVectorizedReason(VectorizerReason.createNodeIssue("Propolis chose row mode"));
    return true;
  }

  /** Puts an operator's own settings in force, and returns what ends that. */
  public static Runnable override(Operator<?> operator, HiveConf conf) {
    Map<String, Optional<String>> own = new HashMap<>();
    vertices()
        .flatMap(vertex -> vertex.overridesOf(operator).entrySet().stream())
        .forEach(
            setting -> {
              own.putIfAbsent(setting.getKey(), Optional.ofNullable(conf.getRaw(setting.getKey())));
              conf.set(setting.getKey(), setting.getValue());
            });
    return () ->
        own.forEach(
            (key, value) -> {
              conf.unset(key);
              value.ifPresent(text -> conf.set(key, text));
            });
  }

  static final class Tasks {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) List<Task<?>> tasks, @Advice.Argument(1) ParseContext context) {
      open(tasks, context);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit() {
      close();
    }
  }

  static final class Work {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.Argument(0) BaseWork work) {
      return staysInRowMode(work);
    }
  }

  static final class OneOperator {
    @Advice.OnMethodEnter
    static Runnable enter(
        @Advice.Argument(0) Operator<?> operator, @Advice.FieldValue("hiveConf") HiveConf conf) {
      return override(operator, conf);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter Runnable restore) {
      restore.run();
    }
  }
}
