package io.propolis.estimate.sample;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.ValidWriteIdList;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.SchemaEvolution;

/** The rows in an ACID table's files that a snapshot does not show: deleted or not committed. */
final class HiddenRows {
  // The columns of an ACID file that come before the table's.
  private static final int WRITE_ID = 1;
  private static final int BUCKET = 2;
  private static final int ROW_ID = 3;
  private static final int CURRENT_WRITE_ID = 4;

  private static final int EVENT_BYTES = 4 * Long.BYTES;

  /** Their positions among the rows of the sampled runs. */
  final BitSet sampled = new BitSet();

  /** How many rows the delete files name. */
  double deleted;

  /** Reads the ROW__ID of each sampled row, and then all the listed delete files. */
  static HiddenRows find(
      List<SampledRanges.Spot> spots,
      List<WeightedPick<Inventory.DataFile>> files,
      List<Inventory.DataFile> deletions,
      ValidWriteIdList snapshot,
      Configuration conf,
      Meter meter)
      throws IOException, Unavailable {
    HiddenRows hidden = new HiddenRows();
    Map<List<Object>, Integer> positions = new HashMap<>();
    VectorizedRowBatch batch =
        SchemaEvolution.createEventSchema(TypeDescription.createStruct()).createRowBatch();
    int[] position = {0};
    for (SampledRanges.Spot spot : spots) {
      Inventory.DataFile file = files.get(spot.file).item;
      try (OrcData data = new OrcData(file.status, conf, meter)) {
        if (!SchemaEvolution.checkAcidSchema(data.reader.getSchema())) {
          // A file from before the table became transactional, or a loaded one.
          if (deletions.stream().anyMatch(it -> it.part.equals(file.part))) {
            throw new Unavailable("it has deletes, and files without row ids");
          }
          position[0] += spot.rows();
          continue;
        }
        for (int column = WRITE_ID; column <= CURRENT_WRITE_ID; column++) {
          data.payFor(
              data.reader.getSchema().getChildren().get(column), UnaryOperator.identity(), spot);
        }
        data.visit(
            spot,
            eventsOnly(conf),
            batch,
            row -> {
              meter.decode(EVENT_BYTES);
              hidden.sampled.set(position[0], !isCommitted(batch, row, snapshot));
              positions.put(idOf(file, batch, row), position[0]++);
            });
      }
    }
    for (Inventory.DataFile file : deletions) {
      try (OrcData data = new OrcData(file.status, conf, meter)) {
        meter.decode(EVENT_BYTES * data.reader.getNumberOfRows());
        try (RecordReader events = data.reader.rows(eventsOnly(conf))) {
          while (events.nextBatch(batch)) {
            hidden.delete(file, batch, snapshot, positions);
          }
        }
      }
    }
    return hidden;
  }

  private void delete(
      Inventory.DataFile file,
      VectorizedRowBatch events,
      ValidWriteIdList snapshot,
      Map<List<Object>, Integer> positions)
      throws Unavailable {
    Worker.stopIfAbandoned();
    for (int row = 0; row < events.size; row++) {
      if (isCommitted(events, row, snapshot)) {
        deleted++;
        Integer position = positions.get(idOf(file, events, row));
        if (position != null) {
          sampled.set(position);
        }
      }
    }
  }

  private static Reader.Options eventsOnly(Configuration conf) {
    return new Reader.Options(conf).schema(TypeDescription.createStruct());
  }

  private static boolean isCommitted(VectorizedRowBatch batch, int row, ValidWriteIdList snapshot) {
    return snapshot.isWriteIdValid(valueOf(batch, CURRENT_WRITE_ID, row));
  }

  /** A ROW__ID is unique within its partition. The row id goes first, for a better hash code. */
  private static List<Object> idOf(Inventory.DataFile file, VectorizedRowBatch batch, int row) {
    return Arrays.asList(
        valueOf(batch, ROW_ID, row),
        valueOf(batch, WRITE_ID, row),
        valueOf(batch, BUCKET, row),
        file.part);
  }

  private static long valueOf(VectorizedRowBatch batch, int column, int row) {
    LongColumnVector values = (LongColumnVector) batch.cols[column];
    return values.vector[values.isRepeating ? 0 : row];
  }
}
