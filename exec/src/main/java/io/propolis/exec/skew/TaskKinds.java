package io.propolis.exec.skew;

import io.propolis.exec.join.JoinKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.common.TezUtils;
import org.apache.tez.dag.api.InputDescriptor;
import org.apache.tez.runtime.api.InputContext;

/** Tells each reducer which kind of join its {@link Share} has, in the settings of its inputs. */
public final class TaskKinds {
  private static final String KINDS = "io.propolis.kinds.of.tasks";

  private TaskKinds() {}

  static InputDescriptor add(List<Share> shares, InputDescriptor input) {
    try {
      Configuration conf = TezUtils.createConfFromUserPayload(input.getUserPayload());
      conf.setStrings(KINDS, shares.stream().map(it -> it.kind.name()).toArray(String[]::new));
      return InputDescriptor.create(input.getClassName())
          .setUserPayload(TezUtils.createUserPayloadFromConf(conf));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Finds none if the manager has left the partitions as they were. */
  public static Optional<JoinKind> read(InputContext input) {
    try {
      return Optional.ofNullable(
              TezUtils.createConfFromUserPayload(input.getUserPayload()).getStrings(KINDS))
          .map(kinds -> JoinKind.valueOf(kinds[input.getTaskIndex()]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
