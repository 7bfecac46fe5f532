/** WITH clauses that Hive reads wrongly. */
package io.propolis.rules.repair.cte;
