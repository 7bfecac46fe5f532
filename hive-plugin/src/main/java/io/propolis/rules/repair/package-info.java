/** Corrects the plans with which stock Hive returns wrong rows. */
package io.propolis.rules.repair;
