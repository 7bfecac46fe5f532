/** What the metastore knows of a plan's tables. */
package io.propolis.hive.stats;
