package io.propolis.api;

/**
 * Marks a repair whose fault strikes only on certain values, such as NaN, and which leaves the plan
 * as it is. Planning cannot tell whether it will matter. So only {@code propolis.explain=rules}
 * names it, and the log only if its code in a task has counted a corrected value.
 */
public interface ValueRepair extends Repair {}
