/** Sorts rows by their first columns, in memory or in files, and routes them as Hive would. */
package io.propolis.exec.sort;
