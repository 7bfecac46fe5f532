/** Derives estimates and bounds for each operator from those of the tables. */
package io.propolis.estimate.model;
