/** The repair of queries that read several versions of one table. */
package io.propolis.rules.repair.snapshot;
