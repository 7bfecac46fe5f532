/** What is known of a plan's tables. */
package io.propolis.estimate.metastore;
