/** Repairs of partition pruning and of the partition of NULLs. */
package io.propolis.rules.repair.partition;
