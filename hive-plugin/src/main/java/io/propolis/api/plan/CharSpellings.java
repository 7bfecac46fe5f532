package io.propolis.api.plan;

import io.propolis.api.Plans;
import io.propolis.api.Portable;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.commons.lang3.StringUtils;

/**
 * How the CHAR constants of some operators are written. Calcite folds the cast of one to a padded
 * string, and Hive's executor to one without padding. Where the two meet, the simplifier takes them
 * for different values, and finds a condition false.
 */
public final class CharSpellings {
  private static final Pattern QUOTED = Pattern.compile("'((?:[^']++|'')*+)'");

  private final Set<String> all = new HashSet<>();
  private final Set<String> repeated = new HashSet<>();
  private final Set<String> padded = new HashSet<>();
  private final Set<String> stripped = new HashSet<>();

  /** Looks at the expressions of these operators, and not at their inputs. */
  public CharSpellings(Collection<RelNode> operators) {
    for (RelNode rel : operators) {
      RexBuilder rexBuilder = rel.getCluster().getRexBuilder();
      for (RexNode expression : Plans.expressions(rel)) {
        textOf(expression).ifPresent(text -> add(text, text.endsWith(" "), false));
        Plans.parts(expression).forEach(part -> addOperandsOf(part, rexBuilder));
      }
    }
  }

  /** Returns the text of a CHAR literal as it is written. */
  public static Optional<String> textOf(RexNode value) {
    return value instanceof RexLiteral
            && ((RexLiteral) value).getTypeName() == SqlTypeName.CHAR
            && value.getType().getSqlTypeName() == SqlTypeName.CHAR
        ? Optional.ofNullable(((RexLiteral) value).getValueAs(String.class))
        : Optional.empty();
  }

  /** Returns a text without its padding. */
  public static String strip(String text) {
    return StringUtils.stripEnd(text, " ");
  }

  private void addOperandsOf(RexNode call, RexBuilder rexBuilder) {
    if (!Portable.isSearch(call)) {
      for (RexNode operand : Plans.operands(call)) {
        textOf(operand).ifPresent(text -> add(text, text.endsWith(" "), call.isA(SqlKind.CAST)));
      }
      return;
    }
    // Only its description shows how it holds its values: spelling it out strips them.
    RexNode values = Plans.operands(call).get(1);
    if (values.getType().getSqlTypeName() == SqlTypeName.CHAR) {
      Set<String> held = new HashSet<>();
      for (Matcher quoted = QUOTED.matcher(values.toString()); quoted.find(); ) {
        held.add(quoted.group(1).replace("''", "'"));
      }
      for (RexNode part : Plans.parts(Portable.expandSearch(rexBuilder, call))) {
        textOf(part).ifPresent(text -> add(text, !held.contains(strip(text)), false));
      }
    }
  }

  private void add(String text, boolean isPadded, boolean mayBeStripped) {
    String value = strip(text);
    if (!all.add(value)) {
      repeated.add(value);
    }
    if (isPadded) {
      padded.add(value);
    }
    if (!isPadded || mayBeStripped) {
      stripped.add(value);
    }
  }

  /** Lists the values, without their padding. */
  public Set<String> values() {
    return new HashSet<>(all);
  }

  /** Returns whether a value has both spellings. A cast may yet fold either way. */
  public boolean isAmbiguous(String value) {
    return repeated.contains(value) && padded.contains(value) && stripped.contains(value);
  }
}
