package io.propolis.cli.bench;

import static java.nio.file.StandardOpenOption.APPEND;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Results as JSON, a line each. It grows as a run goes, so that an interrupted run loses none. */
record ResultFile(Path path) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static ResultFile create(Path folder) {
    try {
      return new ResultFile(
          Files.writeString(Files.createDirectories(folder).resolve("results.jsonl"), ""));
    } catch (IOException e) {
      throw new InputException(folder + ": cannot be written: " + e, e);
    }
  }

  void append(Result result) {
    try {
      Files.writeString(path, JSON.writeValueAsString(result) + "\n", APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Result> read() {
    return TextFiles.read(path).lines().filter(line -> !line.isBlank()).map(this::parse).toList();
  }

  private Result parse(String line) {
    try {
      return JSON.readValue(line, Result.class);
    } catch (JsonProcessingException e) {
      throw new InputException(path + ": not benchmark results: " + e.getOriginalMessage(), e);
    }
  }
}
