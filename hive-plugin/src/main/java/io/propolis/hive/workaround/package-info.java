/** The faults of Hive that no rule can reach, one class each. */
package io.propolis.hive.workaround;
