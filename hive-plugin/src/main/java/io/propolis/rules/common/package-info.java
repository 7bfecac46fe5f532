/** Expression analysis and plan building that the families of rules share. */
package io.propolis.rules.common;
