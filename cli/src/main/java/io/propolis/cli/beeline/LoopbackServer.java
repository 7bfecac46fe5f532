package io.propolis.cli.beeline;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.io.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;

/** A real HiveServer2 over the {@link EmbeddedHive}. It stops when the JVM exits. */
final class LoopbackServer {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final String HOST = LOOPBACK.getHostAddress();
  private static final Duration TIME_TO_LISTEN = Duration.ofSeconds(60);

  private static final Map<String, String> SETTINGS =
      Map.of(
          "hive.server2.thrift.bind.host", HOST,
          "hive.server2.authentication", "CUSTOM",
          "hive.server2.enable.doAs", "false",
          "hive.server2.webui.port", "0",
          "hive.server2.logging.operation.enabled", "false",
          "hive.llap.hs2.coordinator.enabled", "false");

  private final int port;

  private LoopbackServer(int port) {
    this.port = port;
  }

  /** Starts it on a port, or on a free one for port 0, and waits until it listens. */
  static LoopbackServer start(int wantedPort, Map<String, String> settings) {
    int port = reserve(wantedPort);
    HiveConf conf = EmbeddedHive.get().newConf();
    SETTINGS.forEach(conf::set);
    settings.forEach(conf::set);
    conf.setInt("hive.server2.thrift.port", port);
    // Hive looks for this one in a new configuration, not in the server's.
    System.setProperty("hive.server2.custom.authentication.class", RunPassword.class.getName());
    HiveServer2 server = new HiveServer2();
    server.init(conf);
    server.start();
    awaitListening(port);
    return new LoopbackServer(port);
  }

  String url() {
    return "jdbc:hive2://" + HOST + ":" + port + "/default";
  }

  private static int reserve(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, LOOPBACK)) {
      return socket.getLocalPort();
    } catch (IOException | IllegalArgumentException e) {
      throw new InputException("Cannot listen on port " + port + ": " + e.getMessage(), e);
    }
  }

  /** HiveServer2 binds its port on a thread of its own. */
  private static void awaitListening(int port) {
    long deadline = System.nanoTime() + TIME_TO_LISTEN.toNanos();
    while (true) {
      try (Socket probe = new Socket()) {
        probe.connect(new InetSocketAddress(LOOPBACK, port));
        return;
      } catch (IOException e) {
        if (System.nanoTime() - deadline > 0) {
          throw new UncheckedIOException(
              "HiveServer2 did not start; see " + EmbeddedHive.get().logFile(), e);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
      }
    }
  }
}
