package io.propolis.hive.statement;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.engine.Gate;
import io.propolis.engine.catalog.Entry;
import io.propolis.hive.modes.Computations;
import io.propolis.weave.Woven;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.QueryState;
import org.apache.hadoop.hive.ql.ddl.table.create.CreateTableDesc;
import org.apache.hadoop.hive.ql.exec.AbstractFileMergeOperator;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ColumnAccessInfo;
import org.apache.hadoop.hive.ql.parse.ExplainConfiguration;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseUtils;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzerFactory;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What stock Hive makes of a statement. Some of what users see follows from the final plan alone,
 * so the only exact answer is to analyze the statement once more, without any rule. That is done as
 * for an EXPLAIN, which allocates and creates nothing, and calls none of the driver's hooks.
 */
final class StockAnalysis {
  private static final Logger LOG = LoggerFactory.getLogger(StockAnalysis.class);

  /** The columns for which Hive asks its authorizer, by table. */
  final Map<String, List<String>> accessedColumns;

  /** The names and types of its results, or of the columns of the table that it creates. */
  final List<FieldSchema> results;

  /** The partition columns of that table, which are not among the results. */
  final List<FieldSchema> partitionColumns;

  /** Whether it writes each branch of a UNION ALL to a folder of its own. */
  final boolean writesUnionFolders;

  final List<Lineage> lineages;

  /** What others have noted of it in {@link Statement#state}. */
  final Map<Class<?>, Object> states;

  /** What it computes on which Hive's implementations may disagree. */
  final Computations computations;

  private StockAnalysis(BaseSemanticAnalyzer analyzer, Statement statement) {
    lineages = statement.lineages();
    states = statement.states();
    computations = Computations.of(analyzer.getAllRootTasks(), analyzer.getFetchTask());
    ColumnAccessInfo access = analyzer.getColumnAccessInfo();
    accessedColumns = access == null ? Collections.emptyMap() : access.getTableToColumnAccessMap();
    // A method reference would name the class that declares the getters, which Hive 4.0.1 lacks.
    Optional<CreateTableDesc> table =
        Optional.of(analyzer)
            .filter(SemanticAnalyzer.class::isInstance)
            .map(it -> ((SemanticAnalyzer) it).getQB().getTableDesc());
    // A method reference would link to a superclass that Hive 4.0 lacks.
    results =
        Optional.ofNullable(table.map(it -> it.getCols()).orElse(analyzer.getResultSchema()))
            .orElse(Collections.emptyList());
    partitionColumns = table.map(it -> it.getPartCols()).orElse(Collections.emptyList());
    writesUnionFolders =
        Utilities.getTezTasks(analyzer.getAllRootTasks()).stream()
            .flatMap(task -> task.getWork().getAllWork().stream())
            .flatMap(work -> OperatorGraph.of(work).stream())
            .filter(FileSinkOperator.class::isInstance)
            .map(sink -> ((FileSinkOperator) sink).getConf().getDirName().getName())
            .anyMatch(folder -> folder.startsWith(AbstractFileMergeOperator.UNION_SUDBIR_PREFIX));
  }

  /** Returns nothing if stock Hive cannot compile the statement. */
  static Optional<StockAnalysis> of(
      String command, QueryState original, Map<String, Optional<String>> ownSettings) {
    QueryState state = new QueryState.Builder().withHiveConf(original.getConf()).build();
    state.setTxnManager(original.getTxnManager());
    HiveConf conf = state.getConf();
    ownSettings.forEach((key, value) -> restore(conf, key, value));
    // Unlike mode off, this leaves on the workarounds that end an endless planning.
    conf.set("propolis.mode", "on");
    conf.set("propolis.rules.disabled", "all");
    conf.set("propolis.rules.enabled", repairsOfColumns());
    conf.set("propolis.sample", "false");
    conf.set("hive.query.results.cache.enabled", "false");
    conf.set("hive.exec.check.crossproducts", "false");
    JaninoRelMetadataProvider metadata = RelMetadataQuery.THREAD_PROVIDERS.get();
    Optional<Statement> outer = Statement.current();
    Statement stock = Statement.withoutOverrides(conf);
    stock.bind();
    Context context = new Context(conf);
    try {
      return Optional.of(new StockAnalysis(analyze(command, state, context), stock));
    } catch (ParseException
        | SemanticException
        | RuntimeException
        | AssertionError
        | StackOverflowError e) {
      // Calcite throws AssertionError even where assertions are off.
      LOG.debug("Stock Hive cannot compile the statement", e);
      return Optional.empty();
    } finally {
      Statement.unbind();
      outer.ifPresent(Statement::bind);
      RelMetadataQuery.THREAD_PROVIDERS.set(metadata);
      clear(context);
    }
  }

  private static String repairsOfColumns() {
    return Statement.current()
        .map(Statement::gate)
        .filter(Gate::acts)
        .map(gate -> gate.entriesOn(Woven.class))
        .orElse(Collections.emptyList())
        .stream()
        .filter(entry -> ((Woven) entry.rule()).changesColumns())
        .map(Entry::name)
        .collect(Collectors.joining(","));
  }

  static void restore(HiveConf conf, String key, Optional<String> value) {
    conf.unset(key);
    value.ifPresent(text -> conf.set(key, text));
  }

  private static BaseSemanticAnalyzer analyze(String command, QueryState state, Context context)
      throws ParseException, SemanticException {
    context.setCmd(command);
    context.setHiveTxnManager(state.getTxnManager());
    context.setHDFSCleanup(true);
    context.setExplainConfig(new ExplainConfiguration());
    context.setExplainPlan(true);
    ASTNode tree = ParseUtils.parse(command, context);
    ASTNode statement = Tokens.is(tree, "TOK_EXPLAIN") ? (ASTNode) tree.getChild(0) : tree;
    BaseSemanticAnalyzer analyzer = SemanticAnalyzerFactory.get(state, statement);
    analyzer.analyze(statement, context);
    return analyzer;
  }

  private static void clear(Context context) {
    try {
      context.clear();
    } catch (IOException e) {
      LOG.debug("Cannot remove a scratch folder", e);
    }
  }
}
