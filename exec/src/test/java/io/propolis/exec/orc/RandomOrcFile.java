package io.propolis.exec.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Writes a file of any layout, whose values call for every kind of run. */
final class RandomOrcFile {
  /** The first column is the row's thousand, modulo 3, by which a filter can skip row groups. */
  static final TypeDescription SCHEMA =
      TypeDescription.fromString(
          "struct<band:int,a:bigint,b:int,c:smallint,d:date,e:double,f:decimal(18,4),"
              + "g:decimal(7,2),h:decimal(38,10),i:string,j:varchar(6),k:char(5),"
              + "s:struct<x:bigint,y:string,z:decimal(9,1)>>");

  private static final List<String> PIECES = List.of("", " ", "a", "bc", "é", "語", "😀", "0 ");

  private final Random random;

  RandomOrcFile(Random random) {
    this.random = random;
  }

  void write(Path path, Configuration defaults) throws IOException {
    Configuration conf = new Configuration(defaults);
    conf.set("orc.dictionary.key.threshold", pick("0", "0.8", "1"));
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(conf)
            .setSchema(SCHEMA)
            .compress(pick(CompressionKind.NONE, CompressionKind.ZLIB, CompressionKind.SNAPPY))
            .bufferSize(pick(200, 4096, 65536))
            .enforceBufferSize()
            .rowIndexStride(pick(0, 1000, 1000, 1003))
            .setProlepticGregorian(random.nextBoolean())
            .encodingStrategy(pick(OrcFile.EncodingStrategy.values()))
            .version(random.nextInt(8) == 0 ? OrcFile.Version.V_0_11 : OrcFile.Version.V_0_12);
    try (Writer writer = OrcFile.createWriter(path, options)) {
      int row = 0;
      for (int left = random.nextInt(12); left > 0; left--) {
        VectorizedRowBatch batch = SCHEMA.createRowBatch(2500);
        batch.size = 1 + random.nextInt(2500);
        for (int i = 0; i < batch.size; i++) {
          ((LongColumnVector) batch.cols[0]).vector[i] = row++ / 1000 % 3;
        }
        for (int column = 1; column < batch.cols.length; column++) {
          fill(batch.cols[column], SCHEMA.getChildren().get(column), batch.size);
        }
        writer.addRowBatch(batch);
        if (random.nextInt(4) == 0) {
          writer.writeIntermediateFooter();
        }
      }
    }
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }

  private void fill(ColumnVector vector, TypeDescription type, int rows) {
    double nulls = pick(0.0, 0.0, 0.0, 0.03, 0.7, 1.0);
    for (int row = 0; row < rows; row++) {
      vector.isNull[row] = random.nextDouble() < nulls;
      vector.noNulls &= !vector.isNull[row];
    }
    if (vector instanceof StructColumnVector struct) {
      for (int field = 0; field < struct.fields.length; field++) {
        fill(struct.fields[field], type.getChildren().get(field), rows);
      }
    } else {
      LongSupplier numbers = numbers();
      for (int row = 0; row < rows; row++) {
        set(vector, type, row, numbers.getAsLong());
      }
    }
  }

  private LongSupplier numbers() {
    int drop = random.nextInt(Long.SIZE);
    long[] last = {random.nextLong() >> random.nextInt(Long.SIZE)};
    int sign = pick(-1, 1);
    return this.<LongSupplier>pick(
        () -> last[0],
        () -> last[0] += sign * (long) drop,
        () -> last[0] += sign * (random.nextLong() >>> Math.max(20, drop)),
        () -> random.nextLong() >> drop,
        () -> random.nextInt(4) == 0 ? last[0] = random.nextLong() >> drop : last[0],
        () ->
            random.nextInt(pick(30, 400)) == 0
                ? random.nextLong() >>> drop
                : random.nextInt(99) + sign * 300L);
  }

  private void set(ColumnVector vector, TypeDescription type, int row, long number) {
    switch (type.getCategory()) {
      case LONG -> ((LongColumnVector) vector).vector[row] = number;
      case INT -> ((LongColumnVector) vector).vector[row] = (int) number;
      case SHORT -> ((LongColumnVector) vector).vector[row] = (short) number;
      case DATE -> ((LongColumnVector) vector).vector[row] = number % 700_000;
      case DOUBLE -> ((DoubleColumnVector) vector).vector[row] = Double.longBitsToDouble(number);
      case DECIMAL -> {
        BigInteger digits = BigInteger.valueOf(number).pow(type.getPrecision() > 18 ? 3 : 1);
        ((DecimalColumnVector) vector)
            .set(
                row,
                HiveDecimal.create(
                    digits.remainder(BigInteger.TEN.pow(type.getPrecision())), type.getScale()));
      }
      default -> {
        StringBuilder text = new StringBuilder();
        for (long rest = number & 0xffffff; rest != 0; rest >>>= 3) {
          text.append(PIECES.get((int) rest & 7));
        }
        ((BytesColumnVector) vector).setVal(row, text.toString().getBytes(UTF_8));
      }
    }
  }
}
