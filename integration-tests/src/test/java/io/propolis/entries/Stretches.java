package io.propolis.entries;

import io.propolis.cli.bench.StretchedQueries;
import io.propolis.cli.bench.Workload;
import io.propolis.engine.catalog.Entry;
import io.propolis.weave.Woven;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Each entry's statement over a wide and deep input. It comes from the entry's plan file, unless
 * {@link StretchedQueries} lists one.
 */
public final class Stretches {
  /** The entries that no stretched statement makes act, and why. */
  static final Map<String, String> UNSTRETCHED =
      Map.ofEntries(
          Map.entry(
              "RepairNarrowedWhen", "acts only on Hive 4.0; one look at each operand of a CASE"),
          Map.entry("RepairUniqueSubtotals", "acts only on Hive 4.0; visits each operator once"),
          Map.entry("RepairMixedSnapshots", "needs a storage handler; visits each operator once"),
          Map.entry(
              "ReadNestedParquet", "needs Parquet files; visits each operator above a scan once"),
          Map.entry(
              "RepairSharedStructFields",
              "needs Parquet files; visits each operator above a scan once"),
          Map.entry("DecodeParquetInBatches", "needs Parquet files; looks at one scan"),
          Map.entry("DecodeOrcInBatches", "needs ORC files; looks at one scan"),
          Map.entry("RepairReaderFilter", "needs a column of floats; visits a scan's filter once"),
          Map.entry("RepairNestedJoinKeys", "needs a small map join; visits each operator once"),
          Map.entry("RepairPartitionedOuterJoin", "needs a small input; looks at one shuffle"),
          Map.entry("RepairTextReader", "needs text files; visits each partition once"),
          Map.entry("RepairCharToString", "needs a CHAR column; one look at each folded cast"),
          Map.entry("GroupingSetsOfUnion", "needs a billion rows; visits each operator once"),
          Map.entry("RepairCteColumnList", "needs a WITH of its own; renames each column once"),
          Map.entry("GroupBranchesApart", "needs a multi-insert; visits each operator once"),
          Map.entry("LightenColumnStatistics", "needs a write; one look at each aggregate"),
          Map.entry("LightenAcidWrite", "needs transactions; visits each operator once"),
          Map.entry("SurrogateKeyCopy", "needs transactions; copies the fields of one function"),
          Map.entry(
              "PreparedProjections", "acts on EXECUTE, which has no CBO plan; sets one field"),
          Map.entry("StaleSharedWork", "needs one order of Hive's merges; catches an exception"),
          Map.entry("NamelessShuffleKey", "needs one order of Hive's merges; tests one name"),
          Map.entry(
              "StrandedVertices", "needs one order of Hive's merges; visits each operator once"),
          Map.entry(
              "GiveHiveEstimates", "needs files to sample; visits each operator above a scan once"),
          Map.entry(
              "BroadcastSmallInput", "needs a sample that refutes Hive; asks for one estimate"),
          Map.entry("NotNullOverWindows", "needs one stack of windows; catches an exception"),
          Map.entry("UnreadZonedColumn", "needs a join on a bare scan; visits its filters once"),
          Map.entry("RepairScratchColumn", "needs one order of scratch columns; tests their flags"),
          Map.entry("RepairDecimalScale", "needs decimals; NestingTest nests it"),
          Map.entry("RepairVectorizedText", "needs text; NestingTest nests it"),
          Map.entry("RepairVectorizedCall", "needs doubles or dates; NestingTest nests it"),
          Map.entry("RepairVectorizedWidth", "needs casts; NestingTest nests it"),
          Map.entry("RepairSplitCharacter", "needs text; looks at each call once"),
          Map.entry(
              "RepairRowModeOperand", "needs wide decimals or BINARY; looks at each call once"));

  private Stretches() {}

  /** For the rules whose steps the engine counts. */
  public static List<Workload> ofRules(int times) {
    return complete(StretchedQueries.ofRules(times), false, times);
  }

  public static List<Workload> ofWovenEntries(int times) {
    return complete(StretchedQueries.ofWovenEntries(times), true, times);
  }

  private static List<Workload> complete(List<Workload> listed, boolean woven, int times) {
    Stream<Workload> others =
        TestFiles.bundled().stream()
            .filter(entry -> entry.rule() instanceof Woven == woven)
            .map(Entry::name)
            .filter(name -> !UNSTRETCHED.containsKey(name))
            .filter(name -> listed.stream().noneMatch(it -> it.name().equals(name)))
            .flatMap(name -> fromPlanFile(name, times).stream());
    return Stream.concat(listed.stream(), others).toList();
  }

  private static Optional<Workload> fromPlanFile(String name, int times) {
    return TestFiles.trigger(name)
        .map(it -> StretchedQueries.of(name, it.settings(), it.query(), times));
  }
}
