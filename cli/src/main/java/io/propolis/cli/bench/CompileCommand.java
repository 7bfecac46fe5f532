package io.propolis.cli.bench;

import io.propolis.cli.bench.PlanCheck.Finding;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.PlanPair;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.measure.Timed;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * {@code propolis bench compile}. EXPLAIN CBO takes a query through the whole of Hive's compiler.
 */
@Command(
    name = "compile",
    description =
        "Times compilation, off against on, and lists the rules that fire. Default: TPC-DS.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CompileCommand extends PlanCheck {
  @Mixin private Rounds rounds;

  @Option(
      names = "--variant",
      paramLabel = "NAME",
      description = "One of ${COMPLETION-CANDIDATES}. Default: empty-scale-1, which needs no data.")
  private Variant variant = Variant.EMPTY_SCALE_1;

  private final List<Double> ratios = new ArrayList<>();

  @Override
  Variant variant() {
    return variant;
  }

  @Override
  void inspect(HiveSession session, String sql, PlanPair plans, Finding finding) {
    Mode.countingSamples(session);
    Map<Mode, List<Timed<Explain>>> runs =
        rounds.race(
            List.of(Mode.values()), mode -> mode.time(session, () -> session.explainCbo(sql)));
    double off = Timed.medianSeconds(Objects.requireNonNull(runs.get(Mode.OFF)));
    double on = Timed.medianSeconds(Objects.requireNonNull(runs.get(Mode.ON)));
    ratios.add(on / off);
    finding.compare("Milliseconds", Math.round(off * 1000), Math.round(on * 1000));
    finding.cells().put("On over off", Figures.ratio(on / off));
  }

  @Override
  String conclusion(long faulty) {
    return "%d with faults. Compile time, on over off: median %s, worst %s."
        .formatted(
            faulty,
            Figures.format("%.3fx", Figures.median(ratios.stream().mapToDouble(ratio -> ratio))),
            Figures.ratio(ratios.stream().reduce(Math::max).orElse(Double.NaN)));
  }
}
