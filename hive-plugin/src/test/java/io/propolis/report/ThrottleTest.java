package io.propolis.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {
  private final AtomicLong clock = new AtomicLong();
  private final Throttle throttle = new Throttle(Duration.ofNanos(10), clock::get);

  @Test
  void repeatsAMessageOnlyAfterThePeriod() {
    assertThat(throttle.admits("a")).isTrue();
    assertThat(throttle.admits("a")).isFalse();
    assertThat(throttle.admits("b")).isTrue();
    clock.set(10);
    assertThat(throttle.admits("a")).isTrue();
  }

  @Test
  void everChangingMessagesCannotFlood() {
    assertThat(IntStream.range(0, 10_000).filter(i -> throttle.admits("message " + i)))
        .hasSize(Throttle.MAX_MESSAGES);
  }
}
