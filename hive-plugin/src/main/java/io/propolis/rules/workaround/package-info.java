/**
 * The {@code workaround} family: one class for each bug of Hive that would break a changed plan.
 */
package io.propolis.rules.workaround;
