/** Repairs of what a scan reads, and of what it skips. */
package io.propolis.rules.repair.reader;
