/** Hash joins of two inputs, on the bucketed shuffle or with one input broadcast. */
package io.propolis.exec.join;
