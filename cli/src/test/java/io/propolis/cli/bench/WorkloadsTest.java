package io.propolis.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.script.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadsTest {
  @TempDir Path folder;

  private static List<Workload> select(String... words) throws IOException {
    return new Workloads().select(List.of(words));
  }

  private Workload shape(String text) throws IOException {
    return select(Files.writeString(folder.resolve("mine.sql"), text).toString()).get(0);
  }

  @Test
  void findsNamesAndGroupsInAnyCaseAndEachOnce() throws IOException {
    assertThat(select("Q80", " or_join", "", "JOIN"))
        .extracting(Workload::name)
        .startsWith("q80", "or_join")
        .contains("range_join")
        .doesNotHaveDuplicates();
    assertThat(select("tpcds")).hasSize(103);
  }

  @Test
  void theSampleIsEveryFifthQueryOfTpcds() throws IOException {
    assertThat(select("tpcds-sample"))
        .extracting(Workload::name)
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, 19).mapToObj(n -> "q" + 5 * n).toList());
  }

  @Test
  void shapesHaveDistinctNames() throws IOException {
    assertThat(
            select(
                "shapes",
                "etl",
                "format",
                "grouping",
                "large-join",
                "large-window",
                "load",
                "skew",
                "star"))
        .extracting(Workload::name)
        .doesNotHaveDuplicates()
        .doesNotContain("q1");
  }

  @Test
  void anUnknownNameGetsTheGroups() {
    assertThatThrownBy(() -> select("joins"))
        .hasMessageContainingAll("joins", "semi-join", "tpcds");
  }

  @Test
  void readsTheSectionsOfAShape() throws IOException {
    Workload shape =
        shape(
            "\uFEFF-- About.\r\n-- Setup\r\nset a=b;\r\nuse c;\r\n-- query \r\nselect 1;\r\n"
                + "--reference\r\n-- Why.\r\nselect 2");
    assertThat(shape.setup()).extracting(Statement::sql).containsExactly("set a=b", "use c");
    assertThat(shape.query()).isEqualTo("select 1");
    assertThat(shape.reference()).isEqualTo("select 2");
  }

  @Test
  void theGroupEtlHasWritesAndIsNotAmongTheShapes() throws IOException {
    assertThat(select("etl")).hasSize(30).doesNotContainAnyElementsOf(select("shapes"));
    assertThat(select("merge").get(0).reset()).hasSize(2);
    assertThat(WrittenTables.of(select("merge").get(0).query())).containsExactly("o.order_acid");
    assertThat(WrittenTables.of(select("multi_insert").get(0).query()))
        .containsExactly("o.t4", "o.u4");
    assertThat(WrittenTables.of("update T set s = 'insert into u '")).containsExactly("t");
    assertThat(WrittenTables.of("create table o.t stored as orc as select 1"))
        .containsExactly("o.t");
    assertThat(WrittenTables.of("insert overwrite table `t` select 1")).isEmpty();
  }

  @Test
  void theGroupLoadWritesToTheEtlWarehouseOnlyWhenNamed() throws IOException {
    assertThat(select("load"))
        .hasSize(30)
        .doesNotContainAnyElementsOf(select("shapes", "etl"))
        .allSatisfy(
            load -> {
              assertThat(Tables.of(load)).isEqualTo(Tables.ETL);
              assertThat(WrittenTables.of(load.query())).as(load.name()).isNotEmpty();
            });
  }

  @Test
  void groupsOnOtherTablesAreNotAmongTheShapes() throws IOException {
    assertThat(select("large-join")).extracting(Tables::of).containsOnly(Tables.TPCH);
    assertThat(select("skew")).extracting(Tables::of).containsOnly(Tables.SKEW);
    assertThat(select("star")).extracting(Tables::of).containsOnly(Tables.STAR);
    assertThat(select("shapes")).extracting(Tables::of).containsOnly(Tables.TPCDS);
  }

  @Test
  void eachSchemaWarmsUpOnItsOwnTables() throws IOException {
    for (Tables tables : Tables.values()) {
      assertThat(new Workloads().select(tables.warmUp()))
          .extracting(Tables::of)
          .containsOnly(tables);
    }
  }

  @Test
  void refusesAShapeThatIsNotOneQuery() {
    assertThatThrownBy(() -> shape("select 1; select 2")).hasMessageContaining("found 2 and 0");
    assertThatThrownBy(() -> shape("\ninsert into t select 1"))
        .hasMessageContaining(":2: not a query");
  }
}
