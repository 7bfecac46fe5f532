package io.propolis.estimate.sample;

import io.propolis.estimate.metastore.PartitionSet;
import io.propolis.estimate.metastore.TableSample;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The only way to the contents of an inventory's files, read or cached. It checks rights first. */
final class TableFiles {
  final Inventory inventory;

  /** How many columns the files hold. Asking Hive's table needs the session's thread. */
  final int width;

  final boolean isFullAcid;
  final ReadBudget reading;
  final JobConf job;
  final Format format;
  final String fileSystem;
  private final Rights rights;
  private final List<FieldSchema> columns;
  private final String tableKey;
  private final Map<PartitionSet.Part, String> partKeys = new HashMap<>();
  private final Set<List<String>> columnsRead = new HashSet<>();

  /** Takes an inventory that has files. */
  TableFiles(Inventory inventory, ReadBudget reading, Rights rights) throws Unavailable {
    rights.checkRows();
    this.inventory = inventory;
    this.reading = reading;
    this.rights = rights;
    Table table = inventory.partitionSet.table;
    width = table.getCols().size();
    columns = table.getAllCols();
    isFullAcid = AcidUtils.isFullAcidTable(table);
    ScanSettings settings = new ScanSettings(reading.conf, table);
    job = settings.job;
    format =
        Format.of(
            table, inventory.files.stream().map(it -> it.part).collect(Collectors.toSet()), job);
    fileSystem = FileSampler.fileSystemOf(inventory.files.get(0).status.getPath());
    tableKey =
        reading.key(
            settings, columns, table.getSd().getSerdeInfo(), new TreeMap<>(table.getParameters()));
  }

  /**
   * Makes a key that changes with the files, with how they are read, and with who may read them.
   */
  List<String> keysOf(List<Inventory.DataFile> files) throws Unavailable {
    reading.admit(files, fileSystem, job);
    List<String> keys = new ArrayList<>();
    for (Inventory.DataFile file : files) {
      String part = partKeys.computeIfAbsent(file.part, it -> reading.key(it.definition()));
      keys.add(reading.key(tableKey, part, file.version(), reading.isReadable(file)));
    }
    return keys;
  }

  List<FileSummary> summaries(List<WeightedPick<Inventory.DataFile>> files) throws Unavailable {
    List<String> keys = keysOf(WeightedPick.items(files));
    List<FileSummary> summaries = new ArrayList<>();
    for (WeightedPick<Inventory.DataFile> file : files) {
      summaries.add(
          reading.get(
              FileSummary.class,
              reading.key(keys.get(summaries.size()), format.isColumnar() ? 1 : file.fraction),
              fileSystem,
              () -> meter -> format.summary(file.item, file.fraction, meter)));
    }
    return summaries;
  }

  /** Returns the position of a column that may be read. The partition columns come last. */
  int column(String name) throws Unavailable {
    return column(FieldPath.of(name));
  }

  private int column(FieldPath path) throws Unavailable {
    for (int index = 0; index < columns.size(); index++) {
      if (columns.get(index).getName().equals(path.column)
          && typeOf(index, path) instanceof PrimitiveTypeInfo) {
        rights.checkColumn(path.column);
        return index;
      }
    }
    throw new Unavailable("it is no plain column");
  }

  private TypeInfo typeOf(int index, FieldPath path) {
    return path.typeIn(TypeInfoUtils.getTypeInfoFromTypeString(columns.get(index).getType()));
  }

  /** Does the same for a column whose values are wanted, of which a wide table has too many. */
  int columnToRead(FieldPath path) throws Unavailable {
    int index = column(path);
    if (columnsRead.size() < TableSample.MAX_COLUMNS) {
      columnsRead.add(path.parts());
    }
    if (!columnsRead.contains(path.parts())) {
      throw new Unavailable("too many of its columns are wanted");
    }
    return index;
  }

  /** Takes the values of a column in the table's type, in the order of the rows. */
  interface Sink {
    void add(@Nullable Object value);

    default void add(ColumnBatch batch, int row) {
      add(batch.get(row));
    }
  }

  /** Reads one column, on a worker's thread. */
  final class Column {
    final PrimitiveObjectInspector type;
    private final int index;
    private final FieldPath path;
    private final int partitionColumn;
    private final IdentityHashMap<ObjectInspector, ObjectInspectorConverters.Converter> converters =
        new IdentityHashMap<>();
    private int position;

    Column(int index) {
      this(index, FieldPath.of(columns.get(index).getName()));
    }

    Column(int index, FieldPath path) {
      this.index = index;
      this.path = path;
      partitionColumn = index - width;
      type =
          PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(
              (PrimitiveTypeInfo) typeOf(index, path));
    }

    /** Hands out the values at some spots, in the table's type, but for the hidden positions. */
    void read(
        List<WeightedPick<Inventory.DataFile>> files,
        List<SampledRanges.Spot> spots,
        BitSet hidden,
        Meter meter,
        Sink values)
        throws Exception {
      Format.Cells cells =
          new Format.Cells() {
            @Override
            public void add(@Nullable Object cell, ObjectInspector cellType) throws Unavailable {
              Object value = cell == null ? null : convert(cell, cellType);
              if (isShown(value == null ? 0 : Values.size(value))) {
                values.add(value);
              }
            }

            @Override
            public void add(ColumnBatch batch, int row) throws Unavailable {
              if (isShown(batch.size(row))) {
                values.add(batch, row);
              }
            }

            private boolean isShown(long bytes) throws Unavailable {
              meter.decode(Integer.BYTES + bytes);
              return !hidden.get(position++);
            }
          };
      for (SampledRanges.Spot spot : spots) {
        Inventory.DataFile file = files.get(spot.file).item;
        if (partitionColumn < 0) {
          format.read(spot, file, index, path, path.into(cells), meter);
        } else {
          String value = file.part.value(partitionColumn);
          spot.repeat(
              value.equals(job.get("hive.exec.default.partition.name")) ? null : value, cells);
        }
      }
    }

    private @Nullable Object convert(Object cell, ObjectInspector cellType) {
      Object converted =
          converters
              .computeIfAbsent(cellType, it -> ObjectInspectorConverters.getConverter(it, type))
              .convert(cell);
      return converted == null ? null : type.getPrimitiveWritableObject(converted);
    }
  }
}
