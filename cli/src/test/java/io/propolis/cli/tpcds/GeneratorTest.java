package io.propolis.cli.tpcds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.trino.tpcds.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.DecimalColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
  @TempDir Path folder;

  private static List<TableFacts> savedStatistics() throws IOException {
    return TableFacts.read(Tpcds.class.getResource("scale-1-statistics.json"));
  }

  private static TableFacts saved(String table) throws IOException {
    return savedStatistics().stream().filter(each -> each.table().equals(table)).findAny().get();
  }

  private static ColumnFacts column(TableFacts table, String name) {
    return table.columns().stream().filter(each -> each.name().equals(name)).findAny().get();
  }

  @Test
  void writesTheRowsThatTheSavedStatisticsDescribe() throws IOException {
    new Generator(Layout.FLAT, ScaleFactor.ONE, folder).generate(Table.ITEM);
    org.apache.hadoop.fs.Path file =
        new org.apache.hadoop.fs.Path(folder.toUri() + "item/000000_0");
    try (Reader orc = OrcFile.createReader(file, OrcFile.readerOptions(new Configuration()))) {
      ColumnFacts price = column(saved("item"), "i_current_price");
      DecimalColumnStatistics written =
          (DecimalColumnStatistics)
              orc.getStatistics()[orc.getSchema().findSubtype(price.name()).getId()];
      assertThat(orc.getNumberOfRows()).isEqualTo(18_000);
      assertThat(written.getNumberOfValues()).isEqualTo(18_000 - price.nulls());
      assertThat(written.getMaximum().bigDecimalValue()).isEqualByComparingTo(price.range().high());
    }
  }

  @Test
  void aSmallerScaleHasFewerRows() throws IOException {
    new Generator(Layout.FLAT, new ScaleFactor(0.01), folder).generate(Table.CUSTOMER);
    org.apache.hadoop.fs.Path file =
        new org.apache.hadoop.fs.Path(folder.toUri() + "customer/000000_0");
    try (Reader orc = OrcFile.createReader(file, OrcFile.readerOptions(new Configuration()))) {
      assertThat(orc.getNumberOfRows()).isEqualTo(saved("customer").rows() / 100);
    }
  }

  @Test
  void eachScaleHasItsOwnFolderAndDatabase() {
    assertThat(new ScaleFactor(1.0).folder(folder)).isEqualTo(folder);
    assertThat(new ScaleFactor(1.0).database("tpch")).isEqualTo("tpch");
    assertThat(new ScaleFactor(10).folder(folder)).isEqualTo(folder.resolve("scale-10"));
    assertThat(new ScaleFactor(0.01).database("tpch")).isEqualTo("tpch_scale_0_01");
    for (double wrong : new double[] {0, -1, 0.001, 1e6, Double.NaN}) {
      assertThatThrownBy(() -> new ScaleFactor(wrong)).hasMessageContaining("from 0.01 to 100000");
    }
  }

  @Test
  void aDateKeyGoesToThePartitionOfTheFirstOfItsMonth() {
    // 2451545 is 1 January 2000.
    assertThat(Layout.MONTHLY.partitionOf(Table.INVENTORY, List.of("2451575")))
        .isEqualTo("inv_date_sk=2451545");
    assertThat(Layout.MONTHLY.partitionOf(Table.STORE_SALES, Arrays.asList(null, "1")))
        .isEqualTo("ss_sold_date_sk=__HIVE_DEFAULT_PARTITION__");
    assertThat(Layout.MONTHLY.partitionOf(Table.ITEM, List.of("1"))).isEmpty();
  }

  @Test
  void statisticsSurviveTheMetastoresForm() throws IOException {
    assertThat(savedStatistics().stream().flatMap(table -> table.columns().stream()))
        .hasSize(425)
        .allSatisfy(column -> assertThat(ColumnFacts.of(column.toMetastore())).isEqualTo(column));
  }

  @Test
  void keysGrowWithTheirTableAndAmountsDoNot() throws IOException {
    TableFacts small = saved("store_sales");
    TableFacts large = Scale.ofTpcds(10_000).apply(small);
    assertThat(large.rows()).isEqualTo(small.rows() * 10_000);
    assertThat(column(large, "ss_customer_sk").range().high()).isEqualByComparingTo("65000000");
    assertThat(column(large, "ss_item_sk").range().high()).isEqualByComparingTo("402000");
    assertThat(column(large, "ss_net_paid").distinct())
        .isEqualTo(column(small, "ss_net_paid").distinct());
    assertThat(Scale.ofTpcds(10_000).apply(saved("date_dim"))).isEqualTo(saved("date_dim"));
  }

  @Test
  void anInterruptedEntryIsMadeAgainAndAFinishedOneIsNot() throws Exception {
    DataFolder data = new DataFolder(folder);
    assertThatThrownBy(
            () ->
                data.once(
                    "entry",
                    path -> {
                      Files.writeString(path, "half");
                      throw new IOException("disk full");
                    }))
        .hasMessage("disk full");
    data.once("entry", path -> Files.writeString(path, "whole"));
    assertThat(data.once("entry", path -> Files.writeString(path, "again"))).hasContent("whole");
  }
}
