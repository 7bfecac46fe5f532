package io.propolis.hive.scope;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.parse.QB;
import org.apache.hadoop.hive.ql.parse.QBExpr;
import org.jspecify.annotations.Nullable;

/** What a statement's hints ask of rewrites. A hint that Hive ignores asks nothing. */
final class Hints {
  private final List<Tree> hints = new ArrayList<>();
  private final HiveConf conf;

  Hints(QB query, HiveConf conf) {
    this.conf = conf;
    collect(query);
  }

  private void collect(QB query) {
    Tree list = query.getParseInfo().getHints();
    if (list != null) {
      hints.addAll(children(list));
    }
    query.getSubqAliases().forEach(alias -> collect(query.getSubqForAlias(alias)));
  }

  private void collect(@Nullable QBExpr query) {
    if (query != null) {
      if (query.getQB() != null) {
        collect(query.getQB());
      }
      collect(query.getQBExpr1());
      collect(query.getQBExpr2());
    }
  }

  /** Returns whether Hive obeys a hint that concerns the whole statement. */
  boolean bindStatement() {
    return hints.stream().anyMatch(this::bindsStatement);
  }

  private boolean bindsStatement(Tree hint) {
    boolean onTez = conf.getVar(ConfVars.HIVE_EXECUTION_ENGINE).equals("tez");
    if (is(hint, "TOK_MAPJOIN")) {
      // MAPJOIN(None) forbids the map joins on which many rewrites count.
      return arguments(hint).equals(Collections.singletonList("none"))
          || !(onTez || conf.getBoolean("hive.ignore.mapjoin.hint", true));
    }
    return is(hint, "TOK_STREAMTABLE") ? !onTez : !isRuntimeFilter(hint);
  }

  /** Returns whether a hint for a runtime filter names a scan. Hive finds that by its alias. */
  boolean name(HiveTableScan scan) {
    String alias = String.valueOf(scan.getTableAlias()).toLowerCase(Locale.ROOT);
    return hints.stream()
        .anyMatch(hint -> isRuntimeFilter(hint) && arguments(hint).contains(alias));
  }

  private static boolean isRuntimeFilter(Tree hint) {
    return is(hint, "TOK_LEFTSEMIJOIN") || is(hint, "TOK_LEFTANTISEMIJOIN");
  }

  /** Goes by the token's name, since each Hive numbers the tokens anew. */
  private static boolean is(Tree hint, String token) {
    return hint.getChildCount() > 0 && token.equals(hint.getChild(0).getText());
  }

  private static List<String> arguments(Tree hint) {
    return hint.getChildCount() < 2
        ? Collections.emptyList()
        : children(hint.getChild(1)).stream()
            .map(argument -> argument.getText().toLowerCase(Locale.ROOT))
            .collect(Collectors.toList());
  }

  private static List<Tree> children(Tree node) {
    return IntStream.range(0, node.getChildCount())
        .mapToObj(node::getChild)
        .collect(Collectors.toList());
  }
}
