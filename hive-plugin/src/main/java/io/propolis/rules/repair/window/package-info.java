/** Window functions that Hive gives wrong rows, or computes wrongly. */
package io.propolis.rules.repair.window;
