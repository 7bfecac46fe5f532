/** Lateral views and table functions that run on batches. */
package io.propolis.exec.nested;
