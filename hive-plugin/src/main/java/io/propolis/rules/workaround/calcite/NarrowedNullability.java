package io.propolis.rules.workaround.calcite;

import static net.bytebuddy.matcher.ElementMatchers.named;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.util.List;
import java.util.stream.IntStream;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Lets one of Hive's rules replace a nullable column by one that is never NULL. Hive declares the
 * key of a semi join nullable even where it copies such a column. When a changed plan has another
 * projection there, merging the two shows the true type, and Calcite refuses the difference. The
 * operators above only assume less than holds.
 */
public final class NarrowedNullability extends Workaround {
  public NarrowedNullability() {
    super(
        Scope.CHANGED_PLANS,
        "Merging projections fails where a nullable column is never NULL",
        new JoinPoint(RelOptUtil.class.getName(), named("verifyTypeEquivalence"), Check.class));
  }

  /** Returns whether the check, which would fail, is to be skipped. */
  public static boolean excuses(RelNode before, RelNode after) {
    List<RelDataType> old = RelOptUtil.getFieldTypeList(before.getRowType());
    List<RelDataType> fresh = RelOptUtil.getFieldTypeList(after.getRowType());
    return !old.equals(fresh)
        && old.size() == fresh.size()
        && IntStream.range(0, old.size())
            .allMatch(
                i ->
                    SqlTypeUtil.equalSansNullability(
                            before.getCluster().getTypeFactory(), old.get(i), fresh.get(i))
                        && (old.get(i).isNullable() || !fresh.get(i).isNullable()))
        && acts(NarrowedNullability.class);
  }

  static final class Check {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.Argument(0) RelNode before, @Advice.Argument(1) RelNode after) {
      return excuses(before, after);
    }
  }
}
