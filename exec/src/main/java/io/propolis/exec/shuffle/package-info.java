/**
 * The bucketed shuffle. Rows are hashed into buckets and travel in chunks, each of which is one
 * record to Tez. Tez sorts the chunks by bucket, so a reducer gets one bucket after another.
 */
package io.propolis.exec.shuffle;
