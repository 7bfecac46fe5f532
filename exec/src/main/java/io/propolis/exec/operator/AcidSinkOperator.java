package io.propolis.exec.operator;

import java.util.HashMap;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorFileSinkOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;

/**
 * Hive's vectorized file sink, with a table in its description. A plan carries none to the tasks,
 * and without one the sink copies all of the table's properties twice for each row.
 */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class AcidSinkOperator extends VectorFileSinkOperator {
  /** For Kryo. */
  AcidSinkOperator() {}

  /** Takes the description of Hive's operator, but not its place. */
  public AcidSinkOperator(VectorFileSinkOperator hive) {
    super(
        hive.getCompilationOpContext(),
        hive.getConf(),
        hive.getInputVectorizationContext(),
        hive.getVectorDesc());
    setSchema(hive.getSchema());
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    if (conf.getTable() == null) {
      Properties properties = conf.getTableInfo().getProperties();
      Table table = new Table(new org.apache.hadoop.hive.metastore.api.Table());
      table.setParameters(new HashMap<>());
      for (String name : properties.stringPropertyNames()) {
        table.setProperty(name, properties.getProperty(name));
      }
      conf.setTable(table);
    }
    super.initializeOp(hconf);
  }
}
