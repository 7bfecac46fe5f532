package io.propolis.hive.planner;

import io.propolis.hive.joins.OwnJoins;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.optimizer.physical.VectorizerReason;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.jspecify.annotations.Nullable;

/**
 * Shows the vertices of a Tez plan to the physical rules, and then holds Hive's vectorizer to their
 * choices and to the {@link ModeCheck}.
 */
public final class PhysicalPhase {
  private static final String VECTORIZER = "optimizer.physical.Vectorizer";
  private static final String DISPATCHER = VECTORIZER + "$VectorizationDispatcher";

  private final Statement statement;
  private final ModeCheck check;
  private final List<TezVertex> vertices = new ArrayList<>();

  /** Settled before the vectorizer runs, since the repairs that act in there move nothing. */
  private @Nullable Boolean changed;

  private PhysicalPhase(Statement statement) {
    this.statement = statement;
    check = new ModeCheck(statement);
  }

  public static List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql("parse.TaskCompiler", "compile", Compiled.class),
        JoinPoint.ql("parse.TezCompiler", "optimizeTaskPlan", Tasks.class),
        JoinPoint.ql("optimizer.physical.SerializeFilter", "resolve", Vectorized.class),
        JoinPoint.ql(DISPATCHER, "convertMapWork", Work.class),
        JoinPoint.ql(DISPATCHER, "convertReduceWork", Work.class),
        JoinPoint.ql(VECTORIZER, "validateAndVectorizeOperator", OneOperator.class));
  }

  private static Optional<PhysicalPhase> current() {
    return Statement.active().map(it -> it.state(PhysicalPhase.class, PhysicalPhase::new));
  }

  /** Hive starts to turn a tree of operators into tasks. */
  public static void start(ParseContext context) {
    current().ifPresent(phase -> phase.check.follow(context));
  }

  /** Runs the rules. */
  public static void open(List<Task<?>> tasks, ParseContext context) {
    current().ifPresent(phase -> phase.runRules(tasks, context));
  }

  private void runRules(List<Task<?>> tasks, ParseContext context) {
    for (TezTask task : Utilities.getTezTasks(tasks)) {
      TezWork graph = task.getWork();
      for (BaseWork work : graph.getAllWork()) {
        runRules(work, graph, context);
        // A rule may put another vertex of the same name in its place.
        BaseWork successor = graph.getWorkMap().get(work.getName());
        if (successor != null && !successor.equals(work)) {
          runRules(successor, graph, context);
        }
      }
    }
    statement.physicalPipeline().runAfterRewrites(vertices);
  }

  private void runRules(BaseWork work, TezWork graph, ParseContext context) {
    TezVertex vertex = new TezVertex(work, graph, context, statement, check);
    vertices.add(vertex);
    statement.physicalPipeline().run(vertex);
  }

  /** Hive's vectorizer has run, if it is on. */
  public static void vectorized() {
    current().ifPresent(PhysicalPhase::plant);
  }

  private void plant() {
    vertices.forEach(TezVertex::plant);
    statement.physicalPipeline().runAfterVectorizer(vertices);
  }

  /** Returns the context in which the vectorizer is to take an operator. */
  public static VectorizationContext layout(Operator<?> operator, VectorizationContext own) {
    return current()
        .flatMap(
            phase ->
                phase.vertices.stream()
                    .map(vertex -> vertex.layoutOf(operator))
                    .filter(Objects::nonNull)
                    .findFirst())
        .map(layout -> layout.apply(own))
        .orElse(own);
  }

  private boolean isChanged() {
    if (changed == null) {
      changed =
          statement.hasChangedPlan()
              || statement.isRewritten()
              || vertices.stream().anyMatch(TezVertex::isInRowMode);
    }
    return changed;
  }

  /** Hive has finished the tasks of the statement, or of a CTE that it materializes. */
  public static void close(List<Task<?>> tasks, ParseContext context) {
    current().ifPresent(phase -> phase.finish(tasks, context));
  }

  private void finish(List<Task<?>> tasks, ParseContext context) {
    if (isChanged()) {
      check.finish(tasks, context.getFetchTask());
      OwnJoins.checkSpilling(tasks, statement);
    }
    changed = null;
    vertices.clear();
  }

  /** Returns whether the vectorizer is to pass a vertex by, and tells EXPLAIN VECTORIZATION why. */
  public static boolean staysInRowMode(BaseWork work) {
    if (!current().filter(phase -> phase.needsRowMode(work)).isPresent()) {
      return false;
    }
    work.setVectorizationEnabled(true);
    work.setNotVectorizedReason(VectorizerReason.createNodeIssue("Propolis chose row mode"));
    return true;
  }

  private boolean needsRowMode(BaseWork work) {
    return isChanged()
        && (vertices.stream().anyMatch(it -> it.work().equals(work) && it.isInRowMode())
            || !check.admitsVectorizing(work));
  }

  /** Puts an operator's own settings in force, and returns what ends that. */
  public static Runnable override(Operator<?> operator, HiveConf conf) {
    List<Runnable> ends = new ArrayList<>();
    current().ifPresent(phase -> phase.override(operator, conf, ends));
    return () -> ends.forEach(Runnable::run);
  }

  private void override(Operator<?> operator, HiveConf conf, List<Runnable> ends) {
    for (TezVertex vertex : vertices) {
      vertex
          .overridesOf(operator)
          .forEach((key, value) -> ends.add(statement.override(conf, key, value)));
    }
  }

  static final class Tasks {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) List<Task<?>> tasks, @Advice.Argument(1) ParseContext context) {
      open(tasks, context);
    }
  }

  /** The one step that always follows the vectorizer. EXPLAIN ANALYZE numbers operators later. */
  static final class Vectorized {
    @Advice.OnMethodEnter
    static void enter() {
      vectorized();
    }
  }

  static final class Compiled {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) ParseContext context) {
      start(context);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ParseContext context, @Advice.Argument(1) List<Task<?>> tasks) {
      close(tasks, context);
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
        @Advice.Argument(0) Operator<?> operator,
        @Advice.Argument(value = 1, readOnly = false) VectorizationContext context,
        @Advice.FieldValue("hiveConf") HiveConf conf) {
      context = layout(operator, context);
      return override(operator, conf);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter Runnable restore) {
      restore.run();
    }
  }
}
