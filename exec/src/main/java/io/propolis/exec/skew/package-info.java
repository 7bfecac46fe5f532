/**
 * Splits a join's overloaded partitions among several reducers. These classes run in Tez's
 * application master, and go by what the senders report. The senders route by hash as always.
 */
package io.propolis.exec.skew;
