package io.propolis.api;

import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The base class of a rule that chooses how a vertex of a Tez plan runs. It has the steps of a
 * {@link HiveRule}, and the same switches, shadow mode, report and second compilation. A {@link
 * PassProvider} offers it. It sees each vertex once, the repairs before the others, also in
 * statements that Hive plans without CBO.
 *
 * <p>One instance serves every session at once, so a rule keeps no state.
 *
 * @param <S> what {@link #match} hands to the later steps
 */
public abstract class PhysicalRule<S> {
  private final RuleInfo info;

  /** Takes the family, and one line for {@code propolis rules}. The rule is on by default. */
  protected PhysicalRule(String family, String summary) {
    this(family, summary, true);
  }

  /** Creates a rule that, unless it is on by default, {@code propolis.rules.enabled} must name. */
  protected PhysicalRule(String family, String summary, boolean onByDefault) {
    info =
        new RuleInfo(
            getClass().getSimpleName(),
            family,
            "physical",
            summary,
            this instanceof Repair,
            onByDefault);
  }

  /** Describes the rule. */
  public final RuleInfo info() {
    return info;
  }

  /** Recognises the shape that this rule is about, and changes nothing. */
  public abstract Optional<S> match(Vertex vertex);

  /** Lists the shapes, where a vertex may have several. Each is judged and applied by itself. */
  public List<S> matchAll(Vertex vertex) {
    return match(vertex).map(Collections::singletonList).orElse(Collections.emptyList());
  }

  /**
   * Returns whether the rule is to see vertices after Hive's vectorizer instead, when they have the
   * operators that other rules have planted. It can then choose no mode.
   */
  public boolean followsVectorizer() {
    return false;
  }

  /**
   * Returns whether the rule is to wait until the other rules have seen all vertices, just before
   * Hive's vectorizer. A repair then finds only those operators of Hive's that will really run.
   */
  public boolean followsRewrites() {
    return false;
  }

  /** Tests that the choice gives the same rows on any data. By default it does. */
  public Verdict correct(S shape) {
    return Verdict.yes();
  }

  /** Tests that the choice is worth making. {@code propolis.force} skips this. */
  public Verdict pays(S shape) {
    return Verdict.yes();
  }

  /** Makes the choice. In shadow mode this is not called. */
  public abstract void apply(S shape, Vertex vertex);
}
