/** Repairs of how tables are read. */
package io.propolis.rules.repair.scan;
