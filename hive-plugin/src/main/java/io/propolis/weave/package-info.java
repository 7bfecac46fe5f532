/** Checks a Hive against the jar, and weaves the advice into it. */
package io.propolis.weave;
