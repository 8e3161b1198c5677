package localjudge;

import java.io.*;
import java.math.BigInteger;
import java.util.*;

/** Reads a call that the judge has checked. An integer becomes the smallest of Integer, Long and BigInteger that holds it. */
final class Json {
  private static final int DIGITS_OF_LONG = 18;

  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  static Object read(InputStream stream) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    for (int count; (count = stream.read(chunk)) > 0; ) bytes.write(chunk, 0, count);
    return new Json(bytes.toString("UTF-8")).readValue();
  }

  private Object readValue() {
    if (take('"')) return readString();
    if (take('\'')) return text.substring(at, (at = text.indexOf('\'', at) + 1) - 1);
    if (take('[') || take('(')) {
      List<Object> list = new ArrayList<>();
      for (; !take(']') && !take(')'); take(',')) list.add(readValue());
      return list;
    }
    if (take('{')) {
      Map<Object, Object> map = new LinkedHashMap<>();
      for (; !take('}'); take(',')) {
        Object key = readValue();
        take(':');
        map.put(key, readValue());
      }
      return map;
    }
    int start = at;
    while (at < text.length() && text.charAt(at) > ' ' && ",:)]}".indexOf(text.charAt(at)) < 0) at++;
    return parseWord(text.substring(start, at));
  }

  /** Parses null, a boolean or a number. Anything else is a NumberFormatException. */
  static Object parseWord(String word) {
    if (word.equals("null")) return null;
    if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
    for (int index = word.startsWith("-") ? 1 : 0; index < word.length(); index++) {
      if (word.charAt(index) < '0' || word.charAt(index) > '9') return Double.valueOf(word);
    }
    if (word.length() > DIGITS_OF_LONG && new BigInteger(word).bitLength() >= Long.SIZE) return new BigInteger(word);
    long value = Long.parseLong(word);
    if (value == (int) value) return (int) value;
    return value;
  }

  private String readString() {
    StringBuilder string = new StringBuilder();
    for (char next; (next = text.charAt(at++)) != '"'; string.append(next)) {
      if (next != '\\') continue;
      next = text.charAt(at++);
      int control = "bfnrt".indexOf(next);
      if (control >= 0) next = "\b\f\n\r\t".charAt(control);
      else if (next == 'u') next = (char) Integer.parseInt(text.substring(at, at += 4), 16);
    }
    return string.toString();
  }

  private boolean take(char wanted) {
    while (text.charAt(at) <= ' ') at++;
    if (text.charAt(at) != wanted) return false;
    at++;
    return true;
  }
}
