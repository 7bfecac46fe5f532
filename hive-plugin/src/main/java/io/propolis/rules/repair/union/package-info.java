/** Branches of a union that Hive merges wrongly. */
package io.propolis.rules.repair.union;
