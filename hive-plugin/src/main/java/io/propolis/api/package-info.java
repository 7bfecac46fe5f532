/**
 * All that a rule author imports. Extend {@link io.propolis.api.HiveRule}, put the rule in a {@link
 * io.propolis.api.Pass}, and offer the pass from a {@link io.propolis.api.PassProvider}.
 */
package io.propolis.api;
