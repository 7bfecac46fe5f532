/** Window functions on the bucketed shuffle: sorting a bucket, and computing frames over it. */
package io.propolis.exec.window;
