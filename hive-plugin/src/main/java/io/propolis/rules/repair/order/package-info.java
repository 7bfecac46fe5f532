/** Repairs of sort order, LIMIT and OFFSET. */
package io.propolis.rules.repair.order;
