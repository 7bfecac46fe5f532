package io.propolis.sandbox.hive;

import io.propolis.sandbox.rows.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.DefaultFetchFormatter;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Formats values as Hive's command line does, but one by one, so that a tab in a string is not
 * taken for a separator, nor the string 'NULL' for a NULL.
 */
public final class RowFormatter implements FetchFormatter<Row> {
  private final DefaultFetchFormatter<String> hive = new DefaultFetchFormatter<>();

  /** Null, except that DESCRIBE and its like pad their lines with blanks. */
  private @Nullable String absent;

  @Override
  public void initialize(Configuration conf, Properties properties) throws SerDeException {
    hive.initialize(conf, properties);
    String format = properties.getProperty(serdeConstants.SERIALIZATION_NULL_FORMAT);
    absent = "NULL".equals(format) ? null : format;
  }

  @Override
  public Row convert(Object row, ObjectInspector inspector) throws Exception {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<@Nullable String> values = new ArrayList<>();
    for (StructField field : struct.getAllStructFieldRefs()) {
      Object value = struct.getStructFieldData(row, field);
      values.add(value == null ? absent : hive.convert(List.of(value), alone(field)));
    }
    return new Row(values);
  }

  private static ObjectInspector alone(StructField field) {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        List.of("value"), List.of(field.getFieldObjectInspector()));
  }

  @Override
  public void close() throws IOException {
    hive.close();
  }
}
