/** Derives filters that Hive misses, and brings them into a form that storage can use. */
package io.propolis.rules.predicate;
