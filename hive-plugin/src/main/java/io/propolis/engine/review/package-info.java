/** What the engine checks of every firing, whoever wrote the rule. */
package io.propolis.engine.review;
