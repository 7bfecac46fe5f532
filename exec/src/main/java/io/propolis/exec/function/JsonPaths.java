package io.propolis.exec.function;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hive.com.fasterxml.jackson.core.JsonFactory;
import org.apache.hive.com.fasterxml.jackson.core.JsonFactoryBuilder;
import org.apache.hive.com.fasterxml.jackson.core.JsonGenerator;
import org.apache.hive.com.fasterxml.jackson.core.JsonParseException;
import org.apache.hive.com.fasterxml.jackson.core.JsonParser;
import org.apache.hive.com.fasterxml.jackson.core.JsonToken;
import org.apache.hive.com.fasterxml.jackson.core.StreamWriteFeature;
import org.apache.hive.com.fasterxml.jackson.core.json.JsonReadFeature;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of paths of keys and indexes in one pass over a document, and builds no tree. It
 * uses the parser that {@code get_json_object} uses, with the same options, and so rejects the same
 * documents.
 */
final class JsonPaths {
  private static final String KEY = "\\.([\\w: -]+)";
  private static final String INDEX = "\\[(\\d{1,9})]";
  private static final Pattern STEP = Pattern.compile(KEY + "|" + INDEX);
  private static final Pattern PLAIN = Pattern.compile("\\$(?:" + STEP.pattern() + "){1,32}");

  /** Jackson's limit on the length of a string applies only to those that are read. */
  private static final int MAX_LENGTH = 1_000_000;

  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .enable(StreamWriteFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private final Step root = new Step();
  private long documents;

  /** The place that some paths lead to or through. */
  private static final class Step {
    final Map<String, Step> keys = new HashMap<>();
    final Map<Integer, Step> indexes = new HashMap<>();
    final List<Integer> endingPaths = new ArrayList<>();
    long lastDocument;
  }

  static boolean isPlain(String path) {
    return PLAIN.matcher(path).matches();
  }

  /** Adds a plain path, whose value is to have a place in the array of {@link #read}. */
  void add(String path, int place) {
    Step step = root;
    for (Matcher next = STEP.matcher(path); next.find(); ) {
      step =
          next.group(1) == null
              ? step.indexes.computeIfAbsent(Integer.valueOf(next.group(2)), unused -> new Step())
              : step.keys.computeIfAbsent(next.group(1), unused -> new Step());
    }
    step.endingPaths.add(place);
  }

  /**
   * Fills an array of nulls with the values. Returns false if that takes a tree: if a key that
   * matters is repeated, or is sought in an array, where Hive looks in each element.
   */
  boolean read(String document, String[] values) {
    documents++;
    if (document.length() > MAX_LENGTH) {
      return false;
    }
    try (JsonParser parser = JSON.createParser(document)) {
      return parser.nextToken() == null || new Pass(parser, values).visit(root);
    } catch (JsonParseException malformed) {
      Arrays.fill(values, null);
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }

  /** The reading of one document. */
  private final class Pass {
    private final JsonParser parser;
    private final String[] values;

    /** Writes what is inside an object or array that a path ends at, as Hive would write it. */
    private @Nullable JsonGenerator copy;

    Pass(JsonParser parser, String[] values) {
      this.parser = parser;
      this.values = values;
    }

    /** Reads the value that starts at the current token. */
    boolean visit(Step step) throws IOException {
      if (step.lastDocument == documents) {
        return false;
      }
      step.lastDocument = documents;
      if (!parser.currentToken().isStructStart()) {
        copyToken();
        end(step, scalar());
        return true;
      }
      if (step.endingPaths.isEmpty()) {
        copyToken();
        return visitMembers(step);
      }
      boolean isOutermost = copy == null;
      JsonGenerator writer = copy == null ? JSON.createGenerator(new StringWriter()) : copy;
      copy = writer;
      copyToken();
      int start = written(writer).length() - 1;
      if (!visitMembers(step)) {
        return false;
      }
      end(step, written(writer).substring(start));
      if (isOutermost) {
        writer.close();
        copy = null;
      }
      return true;
    }

    private boolean visitMembers(Step step) throws IOException {
      boolean isArray = parser.currentToken() == JsonToken.START_ARRAY;
      if (isArray && !step.keys.isEmpty()) {
        return false;
      }
      for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
        Step next = isArray ? step.indexes.get(index) : step.keys.get(parser.currentName());
        if (!isArray) {
          copyToken();
          parser.nextToken();
        }
        if (next == null) {
          pass();
        } else if (!visit(next)) {
          return false;
        }
      }
      copyToken();
      return true;
    }

    private void pass() throws IOException {
      if (copy == null) {
        parser.skipChildren();
        return;
      }
      for (int depth = 0; ; parser.nextToken()) {
        copyToken();
        JsonToken token = parser.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth == 0) {
          return;
        }
      }
    }

    private void copyToken() throws IOException {
      if (copy == null) {
        return;
      }
      if (parser.currentToken() == JsonToken.VALUE_NUMBER_FLOAT) {
        copy.writeNumber(parser.getDoubleValue());
      } else {
        copy.copyCurrentEvent(parser);
      }
    }

    /** Hive reads a number as a Java object, and shows that. */
    private @Nullable String scalar() throws IOException {
      switch (parser.currentToken()) {
        case VALUE_NULL:
          return null;
        case VALUE_NUMBER_INT:
          return parser.getNumberValue().toString();
        case VALUE_NUMBER_FLOAT:
          return Double.toString(parser.getDoubleValue());
        default:
          return parser.getText();
      }
    }

    private void end(Step step, @Nullable String value) {
      for (int place : step.endingPaths) {
        values[place] = value;
      }
    }

    private StringBuffer written(JsonGenerator writer) throws IOException {
      writer.flush();
      return ((StringWriter) Objects.requireNonNull(writer.getOutputTarget())).getBuffer();
    }
  }
}
