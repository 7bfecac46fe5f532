/** A vectorized reader of Parquet files that knows arrays, maps and structs of any depth. */
package io.propolis.exec.parquet;
