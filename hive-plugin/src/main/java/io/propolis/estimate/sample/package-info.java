/** Estimates from the data itself: listings, footers and a sample of rows. */
package io.propolis.estimate.sample;
