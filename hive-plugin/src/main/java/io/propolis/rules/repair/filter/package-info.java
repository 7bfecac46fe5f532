/** Conditions that Hive loses, or evaluates wrongly. */
package io.propolis.rules.repair.filter;
