package io.propolis.cli.fuzz.form;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.rows.Rows;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProbeTest {
  @Test
  void aListingShowsFoldersWithoutFilesOrWriteIds() {
    Rows listing =
        Rows.ofLines(
            List.of(
                "drwxr-xr-x   - me me 4096 2020-01-01 00:00 /warehouse/x.db/t/p=1/delta_0000003_0000003_0001",
                "-rw-r--r--   1 me me  688 2020-01-01 00:00 /warehouse/x.db/t/p=1/000000_0",
                "drwxr-xr-x   - me me 4096 2020-01-01 00:00 /warehouse/x.db/t/-tmp.HIVE_UNION_SUBDIR_2.moved",
                "drwxr-xr-x   - me me 4096 2020-01-01 00:00 /warehouse/x.db/t/HIVE_UNION_SUBDIR_1"));

    assertThat(Target.folders("t").digest(listing))
        .containsExactly("t/HIVE_UNION_SUBDIR_1", "t/HIVE_UNION_SUBDIR_2", "t/p=1/delta_0001");
  }

  @Test
  void generatedKeysShowOnlyIfOneRepeats() {
    Probe keys = new Probe(Probe.Aspect.REPEATED_KEYS, "");

    assertThat(keys.digest(Rows.ofLines(List.of("1", "2")))).isEmpty();
    assertThat(keys.digest(Rows.ofLines(List.of("1", "2", "1")))).hasSize(1);
  }
}
