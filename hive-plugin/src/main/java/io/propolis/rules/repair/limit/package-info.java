/** Limits that Hive drops. */
package io.propolis.rules.repair.limit;
