package io.propolis.cli.compare;

import io.propolis.sandbox.script.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts out of a write the queries that compute its rows. The cutting goes by words; whether a part
 * may be sent is left to Hive's parser, so a wrong cut cannot write.
 */
final class QueryParts {
  private static final Pattern CREATE = Pattern.compile("(?i)create\\b");
  private static final Pattern MERGE = Pattern.compile("(?is)merge\\b.*?\\busing\\b(.*?)\\bon\\b");
  private static final Pattern INSERT = Pattern.compile("(?i)\\binsert\\s+(into|overwrite)\\b");
  private static final Pattern AS = Pattern.compile("(?i)\\bas\\b");
  private static final Pattern START = Pattern.compile("(?i)\\(|\\bselect\\b");
  private static final Pattern SELECT = Pattern.compile("(?i)[\\s(]*+(select|with|from)\\b");
  private static final Pattern VALUES = Pattern.compile("(?i)\\bvalues\\b");

  private final String text;
  private final String masked;
  private final String outline;

  private QueryParts(String text) {
    this.text = text;
    this.masked = Sql.masked(text);
    this.outline = Sql.outline(text);
  }

  /** One for each target, or a MERGE's source. None if any of them might do more than read. */
  static List<Query> of(String sql) {
    Query statement = Query.of(sql);
    List<Query> parts =
        new QueryParts(statement.body())
            .cut().stream().map(part -> Query.of(part).under(statement.with())).toList();
    return parts.stream().allMatch(part -> Kind.of(part.sql()) == Kind.READS) ? parts : List.of();
  }

  private List<String> cut() {
    if (CREATE.matcher(outline).lookingAt()) {
      return AS.matcher(outline)
          .results()
          .filter(as -> startsQuery(as.end()))
          .map(as -> text.substring(as.end()))
          .limit(1)
          .toList();
    }
    Matcher merge = MERGE.matcher(outline);
    if (merge.lookingAt()) {
      return List.of("SELECT * FROM " + text.substring(merge.start(1), merge.end(1)).strip());
    }
    return inserts();
  }

  /** What stands before the first INSERT is the FROM clause that all of them share. */
  private List<String> inserts() {
    List<Integer> starts = INSERT.matcher(outline).results().map(it -> it.start()).toList();
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < starts.size(); i++) {
      int end = i + 1 < starts.size() ? starts.get(i + 1) : text.length();
      Matcher start = START.matcher(outline).region(starts.get(i), end);
      boolean found = false;
      while (!found && start.find()) {
        found = startsQuery(start.start());
      }
      if (!found || VALUES.matcher(outline).region(starts.get(i), start.start()).find()) {
        return List.of();
      }
      parts.add(text.substring(0, starts.get(0)) + text.substring(start.start(), end));
    }
    return parts;
  }

  private boolean startsQuery(int index) {
    return SELECT.matcher(masked).region(index, masked.length()).lookingAt();
  }
}
