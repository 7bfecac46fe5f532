package io.propolis.cli.tpcds;

import java.math.BigDecimal;
import java.util.Base64;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.Date;
import org.apache.hadoop.hive.metastore.api.DateColumnStatsData;
import org.apache.hadoop.hive.metastore.api.Decimal;
import org.apache.hadoop.hive.metastore.api.DecimalColumnStatsData;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.metastore.api.StringColumnStatsData;
import org.apache.hadoop.hive.metastore.api.utils.DecimalUtils;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of one column.
 *
 * @param range null for text, and for a column that holds only NULL
 * @param length null for all but text
 * @param sketch Hive's sketch of the values in Base64, which it needs to count the distinct values
 *     of several partitions
 */
record ColumnFacts(
    String name,
    String type,
    long nulls,
    long distinct,
    @Nullable Range range,
    @Nullable Length length,
    @Nullable String sketch) {

  /** The least and the greatest value. Dates are days since 1970. */
  record Range(BigDecimal low, BigDecimal high) {
    static Range of(long low, long high) {
      return new Range(BigDecimal.valueOf(low), BigDecimal.valueOf(high));
    }
  }

  /** Lengths of text. */
  record Length(double mean, long max) {}

  static ColumnFacts of(ColumnStatisticsObj column) {
    ColumnStatisticsData data = column.getStatsData();
    ColumnFacts named =
        new ColumnFacts(column.getColName(), column.getColType(), 0, 0, null, null, null);
    return switch (data.getSetField()) {
      case LONG_STATS -> named.with(data.getLongStats());
      case DATE_STATS -> named.with(data.getDateStats());
      case DECIMAL_STATS -> named.with(data.getDecimalStats());
      default -> named.with(data.getStringStats());
    };
  }

  private ColumnFacts with(LongColumnStatsData data) {
    Range values = data.isSetLowValue() ? Range.of(data.getLowValue(), data.getHighValue()) : null;
    return with(data.getNumNulls(), data.getNumDVs(), values, null, data.getBitVectors());
  }

  private ColumnFacts with(DateColumnStatsData data) {
    Range values =
        data.isSetLowValue()
            ? Range.of(
                data.getLowValue().getDaysSinceEpoch(), data.getHighValue().getDaysSinceEpoch())
            : null;
    return with(data.getNumNulls(), data.getNumDVs(), values, null, data.getBitVectors());
  }

  private ColumnFacts with(DecimalColumnStatsData data) {
    Range values =
        data.isSetLowValue()
            ? new Range(toNumber(data.getLowValue()), toNumber(data.getHighValue()))
            : null;
    return with(data.getNumNulls(), data.getNumDVs(), values, null, data.getBitVectors());
  }

  private ColumnFacts with(StringColumnStatsData data) {
    Length lengths = new Length(data.getAvgColLen(), data.getMaxColLen());
    return with(data.getNumNulls(), data.getNumDVs(), null, lengths, data.getBitVectors());
  }

  private ColumnFacts with(
      long nullCount,
      long distinctCount,
      @Nullable Range values,
      @Nullable Length lengths,
      byte @Nullable [] bits) {
    String encoded = bits == null ? null : Base64.getEncoder().encodeToString(bits);
    return new ColumnFacts(name, type, nullCount, distinctCount, values, lengths, encoded);
  }

  private static BigDecimal toNumber(Decimal value) {
    return new BigDecimal(DecimalUtils.createJdoDecimalString(value));
  }

  ColumnStatisticsObj toMetastore() {
    ColumnStatisticsData data = new ColumnStatisticsData();
    if (length != null) {
      data.setStringStats(new StringColumnStatsData(length.max(), length.mean(), nulls, distinct));
      withSketch(data.getStringStats()::setBitVectors);
    } else if (type.equals("date")) {
      data.setDateStats(dateStatistics());
    } else if (type.startsWith("decimal")) {
      data.setDecimalStats(decimalStatistics());
    } else {
      data.setLongStats(longStatistics());
    }
    return new ColumnStatisticsObj(name, type, data);
  }

  private DateColumnStatsData dateStatistics() {
    DateColumnStatsData data = new DateColumnStatsData(nulls, distinct);
    if (range != null) {
      data.setLowValue(new Date(range.low().longValue()));
      data.setHighValue(new Date(range.high().longValue()));
    }
    withSketch(data::setBitVectors);
    return data;
  }

  private DecimalColumnStatsData decimalStatistics() {
    DecimalColumnStatsData data = new DecimalColumnStatsData(nulls, distinct);
    if (range != null) {
      data.setLowValue(DecimalUtils.createThriftDecimal(range.low().toPlainString()));
      data.setHighValue(DecimalUtils.createThriftDecimal(range.high().toPlainString()));
    }
    withSketch(data::setBitVectors);
    return data;
  }

  private LongColumnStatsData longStatistics() {
    LongColumnStatsData data = new LongColumnStatsData(nulls, distinct);
    if (range != null) {
      data.setLowValue(range.low().longValue());
      data.setHighValue(range.high().longValue());
    }
    withSketch(data::setBitVectors);
    return data;
  }

  private void withSketch(Consumer<byte[]> setter) {
    if (sketch != null) {
      setter.accept(Base64.getDecoder().decode(sketch));
    }
  }
}
