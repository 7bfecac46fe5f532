package io.propolis.cli.compare;

import io.propolis.hive.statement.Tokens;
import io.propolis.sandbox.script.Sql;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.lib.Node;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** What a statement may do, which decides whether it is explained and whether a server gets it. */
enum Kind {
  /** Changes only the session. */
  SESSION,
  /** Provably only reads. */
  READS,
  /** Has a plan to compare, and writes or may write. */
  WRITES,
  /** The user's own EXPLAIN, which with ANALYZE runs its statement. */
  EXPLAINS,
  /** DDL and the rest. */
  OTHER;

  /** {@code SET system:} changes the server's JVM, and a variable could spell that. */
  private static final Pattern SESSION_START =
      Pattern.compile("(?i)(use\\b|reset\\b|set\\b(?!\\s*(system:|\\$)))");

  private static final Pattern TEMPORARY_START =
      Pattern.compile("(?i)(add|(create|drop)\\s+temporary)\\b");

  /** None of these words is an option of EXPLAIN, so that "EXPLAIN CBO" before one runs nothing. */
  private static final Pattern PLANNED_START =
      Pattern.compile(
          "(?is)[\\s(]*(select|with|from|values|insert|update|delete(?=\\s+from)|merge"
              + "|create\\s+(\\w+\\s+){0,3}table\\b.*\\bas[\\s(]+(select|with|from))\\b");

  private static final Set<Integer> WRITING_TOKENS =
      Set.of(
          Tokens.type("TOK_INSERT_INTO"),
          Tokens.type("TOK_TAB"),
          Tokens.type("TOK_TRANSFORM"),
          Tokens.type("TOK_UPDATE_TABLE"),
          Tokens.type("TOK_DELETE_FROM"),
          Tokens.type("TOK_MERGE"));

  static Kind of(String sql) {
    if (SESSION_START.matcher(sql).lookingAt()) {
      return SESSION;
    }
    if (PLANNED_START.matcher(Sql.words(sql)).lookingAt()) {
      return onlyReads(sql) ? READS : WRITES;
    }
    return sql.regionMatches(true, 0, "explain", 0, "explain".length()) ? EXPLAINS : OTHER;
  }

  /** Whether what the statement does ends with its session. */
  static boolean lastsForSession(String sql) {
    return SESSION_START.matcher(sql).lookingAt() || TEMPORARY_START.matcher(sql).lookingAt();
  }

  /** Asks Hive's parser. What it cannot parse might do anything on a server of another version. */
  private static boolean onlyReads(String sql) {
    try {
      ASTNode root = new ParseDriver().parse(sql).getTree();
      ASTNode tree = root.isNil() ? (ASTNode) root.getChild(0) : root;
      return Tokens.is(tree, "TOK_QUERY") && !writes(tree) && !Variables.remainIn(sql);
    } catch (ParseException | StackOverflowError e) {
      return false;
    }
  }

  /** Every SELECT parses as an insert; one that only reads has a temporary file as its target. */
  private static boolean writes(ASTNode node) {
    if (WRITING_TOKENS.contains(node.getType())) {
      return true;
    }
    if (Tokens.is(node, "TOK_DESTINATION")) {
      return !node.toStringTree().equalsIgnoreCase("(tok_destination (tok_dir tok_tmp_file))");
    }
    List<Node> children = node.getChildren();
    return children != null && children.stream().anyMatch(child -> writes((ASTNode) child));
  }
}
