/** Follows Hive's planners from phase to phase, and runs the rules in between. */
package io.propolis.hive.planner;
