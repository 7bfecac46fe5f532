/** The repair of {@code JOIN ... USING}. */
package io.propolis.rules.repair.using;
