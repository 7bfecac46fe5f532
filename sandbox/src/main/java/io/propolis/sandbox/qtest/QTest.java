package io.propolis.sandbox.qtest;

import java.nio.file.Path;

/**
 * One {@code .q} file.
 *
 * @param name the file's name, such as {@code join1.q}
 * @param negative whether one of its statements must fail
 */
public record QTest(String name, Path query, Path golden, boolean negative) {}
