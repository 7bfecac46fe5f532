/** The {@code join} family: rules that end cross products and needless shuffles. */
package io.propolis.rules.join;
