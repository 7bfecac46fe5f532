/** Matches Hive's join operators to the planned joins, and bounds their hash tables. */
package io.propolis.hive.joins;
