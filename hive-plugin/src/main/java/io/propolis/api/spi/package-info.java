/**
 * How the engine, the rules and the report talk to each other. Not for rule authors; may change.
 */
package io.propolis.api.spi;
