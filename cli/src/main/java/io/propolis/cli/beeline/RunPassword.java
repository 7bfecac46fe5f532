package io.propolis.cli.beeline;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.UUID;
import javax.security.sasl.AuthenticationException;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;

/**
 * Admits any user name with this run's random password. A session can read and write the files of
 * whoever started the server, so loopback alone would not keep the machine's other users out.
 */
public final class RunPassword implements PasswdAuthenticationProvider {
  static final String VALUE = UUID.randomUUID().toString();

  @Override
  public void Authenticate(String user, String password) throws AuthenticationException {
    if (!MessageDigest.isEqual(bytes(VALUE), bytes(password))) {
      throw new AuthenticationException("Wrong password");
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
