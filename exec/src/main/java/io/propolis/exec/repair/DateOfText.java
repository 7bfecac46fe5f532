package io.propolis.exec.repair;

import io.propolis.exec.function.PlainTimes;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.Text;
import org.apache.hive.common.util.DateParser;
import org.jspecify.annotations.Nullable;

/**
 * Has a function read a date from text as {@code to_date} does: from its start. Some read a
 * timestamp instead, and so take {@code '10:11:12'} for today, and a date with a remark for NULL.
 */
public final class DateOfText extends RepairedTextFunction {
  @Override
  @Nullable Object @Nullable [] prepare(DeferredObject[] operands) throws HiveException {
    if (!hasText(operands, it -> PlainTimes.parse(it.getBytes(), 0, it.getLength()) == null)) {
      return null;
    }
    return changeTexts(operands, DateOfText::plain);
  }

  private static @Nullable Text plain(Text text) {
    Date date = DateParser.parseDate(text.toString());
    return date == null ? null : new Text(date.toString());
  }
}
