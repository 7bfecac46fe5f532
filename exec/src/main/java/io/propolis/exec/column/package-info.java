/** Rows kept by column in flat arrays, and their conversion from and to Hive's batches. */
package io.propolis.exec.column;
