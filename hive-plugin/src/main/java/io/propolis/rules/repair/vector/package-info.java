/** Repairs of vectorized expressions and readers. */
package io.propolis.rules.repair.vector;
