/** Rules that aggregate earlier, once instead of several times, or in place of a window. */
package io.propolis.rules.aggregate;
