package io.propolis.hive.statement;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "true  | select a from t where d = '2026-01-07' | SELECT `a`  FROM T WHERE d=\"it's\";",
        "true  | select 1.5e-3, x from t limit 10       | select -7L, x from t limit 200",
        "true  | select a from t where k in (1)         | select a from t where k in (-1, 2, 3)",
        "true  | insert into t values (1, true)         | insert into t values (2, false), (3, true)",
        "true  | select a from tmp_20260107             | select a from tmp_2026_01_08",
        "true  | select a from tmp_2026_6_29            | select a from tmp_2026_10_1",
        "true  | select a from tmp_2026_6_29_x          | select a from tmp_2026_10_12_x",
        "false | select a from part_1024_1_2            | select a from part_1024_1_3",
        "true  | select a from t                        | explain cbo /* it's */ select a from t -- b",
        "true  | select 'a' from t                      | select '\\' -- ' from t",
        "false | select a from t1                       | select a from t2",
        "false | select a from t where k > 1            | select a from t where k < 1",
        "false | select a - 1 from t                    | select a + 1 from t",
        "false | select true_a from t                   | select false_a from t",
        "false | select a from t                        | select /*+ MAPJOIN(t) */ a from t",
      })
  void ignoresOnlyWhatChangesFromRunToRun(boolean same, String one, String other) {
    assertThat(Fingerprint.of(one).equals(Fingerprint.of(other))).isEqualTo(same);
  }

  /** Administrators' files hold such values. */
  @Test
  void staysAsItIs() {
    assertThat(Fingerprint.of("SELECT a FROM t WHERE k = 1")).isEqualTo("b391953ce212dc67");
  }

  @Test
  void onlyAnUnpaddedDateHasAFormerFingerprint() {
    assertThat(Fingerprint.former("select a from t_2026_06_29"))
        .isEqualTo(Fingerprint.of("select a from t_2026_6_29"))
        .isNotEqualTo(Fingerprint.former("select a from t_2026_6_29"));
  }

  @Test
  void takesHugeAndBrokenText() {
    String literal = "'" + "x\\'".repeat(200_000) + "'";
    assertThat(Fingerprint.of("select " + literal + ", 1".repeat(200_000)))
        .isEqualTo(Fingerprint.of("select 1"));
    assertThat(Fingerprint.of("explain")).isEqualTo(Fingerprint.of(""));
    assertThat(Fingerprint.of("select 'open /* `")).hasSize(16);
  }
}
