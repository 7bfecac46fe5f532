package io.propolis.rules.repair.vector;

import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.regex.Pattern;
import net.bytebuddy.asm.Advice;

/**
 * Within one operator, Hive's vectorizer gives each scratch column to one expression only. It
 * forgets that for a column that an earlier operator has freed, and hands that out again and again.
 *
 * <p>That does harm where a value is still needed after the expression that read it: a CASE may get
 * as its result a column that its ELSE overwrites, {@code trim} refers to its operand's bytes, and
 * conversions of decimals are added afterwards. There the repair has Hive take another column.
 */
public final class RepairScratchColumn extends WovenRepair {
  private static final String CONTEXT = "exec.vector.VectorizationContext";
  private static final Pattern NEEDED_LATER =
      Pattern.compile("string|(var)?char.*|binary|decimal.*|.*<.*", Pattern.CASE_INSENSITIVE);

  public RepairScratchColumn() {
    super(
        "Keeps a vectorized CASE, text or decimal from sharing its scratch column",
        JoinPoint.ql(CONTEXT, "doGetIfExpression", Choice.class),
        JoinPoint.ql(
            CONTEXT + "$OutputColumnManager", "allocateOutputColumnInternal", Allocation.class),
        JoinPoint.ql(CONTEXT + "$OutputColumnManager", "freeMarkedScratchColumns", Release.class));
  }

  @Override
  public String ticket() {
    return "HIVE-28880";
  }

  /** What the vectorizer has done in this statement. */
  public static final class Allocations {
    /** For each vertex, the columns that Hive has handed out without noting it. */
    private final IdentityHashMap<Object, BitSet> unnoted = new IdentityHashMap<>();

    public int openChoices;

    /** Returns those of one vertex. */
    public BitSet unnoted(Object manager) {
      return unnoted.computeIfAbsent(manager, unused -> new BitSet());
    }
  }

  public static Allocations allocations() {
    return Statement.current()
        .orElseThrow(IllegalStateException::new)
        .state(Allocations.class, unused -> new Allocations());
  }

  /** Marks as taken the columns of a type that Hive might hand out a second time. */
  public static void protect(
      Object manager, String type, String[] types, Set<Integer> inUse, boolean[] taken) {
    Allocations allocations = allocations();
    if (allocations.openChoices > 0 || NEEDED_LATER.matcher(type).matches()) {
      allocations.unnoted(manager).stream()
          .filter(it -> !taken[it] && !inUse.contains(it) && type.equalsIgnoreCase(types[it]))
          .filter(it -> acts(RepairScratchColumn.class))
          .forEach(it -> taken[it] = true);
    }
  }

  static final class Choice {
    @Advice.OnMethodEnter
    static void enter() {
      allocations().openChoices++;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit() {
      allocations().openChoices--;
    }
  }

  static final class Allocation {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.This Object manager,
        @Advice.Argument(0) String type,
        @Advice.FieldValue("scratchVectorTypeNames") String[] types,
        @Advice.FieldValue("usedOutputColumns") Set<Integer> inUse,
        @Advice.FieldValue("scratchColumnTrackWasUsed") boolean[] taken) {
      protect(manager, type, types, inUse, taken);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.This Object manager,
        @Advice.FieldValue("scratchColumnTrackWasUsed") boolean[] taken,
        @Advice.Return int column) {
      allocations().unnoted(manager).set(column, !taken[column]);
    }
  }

  /** A select has been vectorized, and what was free before it is free again. */
  static final class Release {
    @Advice.OnMethodExit
    static void exit(@Advice.This Object manager) {
      allocations().unnoted(manager).clear();
    }
  }
}
