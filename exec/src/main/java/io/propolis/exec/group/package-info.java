/** Hash aggregation on the bucketed shuffle. */
package io.propolis.exec.group;
