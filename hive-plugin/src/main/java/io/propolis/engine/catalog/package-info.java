/** The one list of all rewrites, repairs and workarounds. */
package io.propolis.engine.catalog;
