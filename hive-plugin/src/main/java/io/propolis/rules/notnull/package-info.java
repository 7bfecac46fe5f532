/** Finds out that values cannot be NULL, or need not be looked at if they are. */
package io.propolis.rules.notnull;
