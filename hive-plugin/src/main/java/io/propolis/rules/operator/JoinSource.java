package io.propolis.rules.operator;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** What one operator gives to a join, as expressions on its rows. */
final class JoinSource {
  final List<ExprNodeDesc> keys;
  final List<ExprNodeDesc> outputs;

  /** In an outer join, what a row must meet to have any partner. */
  final List<ExprNodeDesc> guards;

  JoinSource(List<ExprNodeDesc> keys, List<ExprNodeDesc> outputs, List<ExprNodeDesc> guards) {
    this.keys = keys;
    this.outputs = outputs;
    this.guards = guards;
  }

  /** Returns the same on the input of the operator that computes these columns. */
  Optional<JoinSource> inline(Function<String, Optional<ExprNodeDesc>> columns) {
    return Lineage.inline(keys, columns)
        .flatMap(
            newKeys ->
                Lineage.inline(outputs, columns)
                    .flatMap(
                        newOutputs ->
                            Lineage.inline(guards, columns)
                                .map(newGuards -> new JoinSource(newKeys, newOutputs, newGuards))));
  }
}
