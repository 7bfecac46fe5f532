package com.example.rules;

import io.propolis.sandbox.junit.HiveExtension;
import io.propolis.sandbox.junit.PlanTests;
import io.propolis.sandbox.junit.QTests;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExamplesTest {
  private static final String RULE = "ConvertPrefixToRange";

  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE parts (code STRING, size CHAR(3), price INT) STORED AS ORC;
          INSERT INTO parts VALUES
            ('a', 's', 1), ('ab', 's', 2), ('abé', 'xl', 3), ('ac', 'xl', 4), (NULL, NULL, 5);
          """);

  @Test
  void aPrefixBecomesARange() {
    HIVE.assertThat("SELECT price FROM parts WHERE code LIKE 'ab%'")
        .fires(RULE)
        .hasPlan(
            """
            HiveProject(price=[$2])
              HiveFilter(condition=[AND(>=($0, _UTF-16LE'ab'), <($0, _UTF-16LE'ac'))])
                HiveTableScan(table=[[default, parts]], table:alias=[parts])
            """)
        .returnsSameRows()
        .returnsRows("2", "3");
  }

  @Test
  void aDeclinedPatternDoesNotHideTheNext() {
    HIVE.assertThat("SELECT price FROM parts WHERE code LIKE '%b' AND code LIKE 'a%'")
        .fires(RULE)
        .returnsRows("2");
    HIVE.assertThat("SELECT price FROM parts WHERE code LIKE 'a%' AND code LIKE '%b'")
        .fires(RULE)
        .returnsRows("2");
  }

  @Test
  void otherPatternsAndTypesStay() {
    HIVE.assertThat("SELECT * FROM parts WHERE code LIKE 'a_%'").declines(RULE, "plain prefix");
    HIVE.assertThat("SELECT * FROM parts WHERE code NOT LIKE 'a%'").skips(RULE);
    HIVE.assertThat("SELECT * FROM parts WHERE size LIKE 'x%'").skips(RULE);
  }

  /** This rule comes from {@code conf/hive-site.xml}. */
  @Test
  void calcitesOwnRuleMergesTwoAggregates() {
    HIVE.assertThat(
            """
            SELECT size, max(top)
            FROM (SELECT code, size, max(price) AS top FROM parts GROUP BY code, size) t
            GROUP BY size
            """)
        .fires("AggregateMergeRule")
        .returnsSameRows();
  }

  @TestFactory
  Stream<DynamicTest> plans() {
    return PlanTests.in(Path.of("plans"));
  }

  @TestFactory
  Stream<DynamicTest> qtests() {
    return QTests.in(Path.of(""));
  }
}
