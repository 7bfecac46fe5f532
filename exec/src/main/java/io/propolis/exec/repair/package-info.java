/** What repairs compute inside tasks, and the count of the values that they correct. */
package io.propolis.exec.repair;
