package io.propolis.weave;

import java.util.List;

/**
 * Advice that is checked, woven and left out as one. A patch has a public constructor without
 * arguments, which runs only once {@link Linkage} has found all that the patch links to.
 */
public interface Patch {
  List<JoinPoint> joinPoints();
}
