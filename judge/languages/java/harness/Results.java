package localjudge;

import java.lang.reflect.*;
import java.util.*;
import java.util.stream.BaseStream;

/** Writes a returned value as JSON. */
final class Results {
  private static final int MAX_DEPTH = 1000;

  private final StringBuilder out = new StringBuilder();
  /** The containers around the value that is being written. */
  private final List<Object> open = new ArrayList<>();
  private Object invalid;

  static String lineOf(Object value) {
    Results results = new Results();
    try {
      results.write(value);
    } catch (RuntimeException | IllegalAccessException failure) {
      results.refuse("unusable.threw", "name", failure.getClass().getSimpleName());
    }
    return results.invalid == null ? results.out.toString() : "invalid " + lineOf(results.invalid);
  }

  private void write(Object value) throws IllegalAccessException {
    if (value == null || value instanceof Boolean || (value instanceof Number && Call.isOfJdk(value.getClass()))) out.append(value);
    else if (value instanceof CharSequence || value instanceof Character) writeString(value.toString());
    else if (value instanceof Nodes) out.append("nodes");
    else if (value instanceof Enum) writeString(((Enum<?>) value).name());
    else if (isOpen(value)) refuse("unusable.cyclic", "type", value instanceof Map ? "map" : "list");
    else if (open.size() >= MAX_DEPTH) refuse("unusable.tooDeep", "depth", MAX_DEPTH);
    else {
      open.add(value);
      writeContainer(value);
      open.remove(open.size() - 1);
    }
  }

  private void writeContainer(Object value) throws IllegalAccessException {
    if (value.getClass().isArray()) {
      out.append('[');
      for (int index = 0; index < Array.getLength(value) && invalid == null; index++) {
        if (index > 0) out.append(',');
        write(Array.get(value, index));
      }
      out.append(']');
    } else if (value instanceof List) writeList(((List<?>) value).iterator());
    else if (value instanceof Map) writeMap((Map<?, ?>) value);
    else if (isRecord(value.getClass())) writeMap(componentsOf(value));
    else if (hasNoOrder(value)) refuse("unusable.unordered", "type", value instanceof Set ? "set" : "priority queue");
    else if (value instanceof Iterable) writeList(((Iterable<?>) value).iterator());
    else if (value instanceof Optional) write(((Optional<?>) value).orElse(null));
    else if (value instanceof OptionalInt) write(((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null);
    else if (value instanceof OptionalLong) write(((OptionalLong) value).isPresent() ? ((OptionalLong) value).getAsLong() : null);
    else if (value instanceof OptionalDouble) write(((OptionalDouble) value).isPresent() ? ((OptionalDouble) value).getAsDouble() : null);
    else if (value instanceof BaseStream) writeList(((BaseStream<?, ?>) value).iterator());
    else if (value.getClass().isSynthetic() || value.getClass().isAnonymousClass()) refuse("unusable.anonymous");
    else refuse("unusable.object", "name", Arguments.nameOf(value.getClass()));
  }

  private static boolean hasNoOrder(Object value) {
    if (value instanceof PriorityQueue) return true;
    if (!(value instanceof Set) || !Call.isOfJdk(value.getClass()) || value instanceof EnumSet) return false;
    return !((Set<?>) value).spliterator().hasCharacteristics(Spliterator.ORDERED) || value.getClass().getName().contains("Immutable");
  }

  private void writeList(Iterator<?> items) throws IllegalAccessException {
    out.append('[');
    for (boolean first = true; invalid == null && items.hasNext(); first = false) {
      if (!first) out.append(',');
      write(items.next());
    }
    out.append(']');
  }

  private void writeMap(Map<?, ?> map) throws IllegalAccessException {
    // The keys are sorted because Map.of has another order in each run.
    Map<String, Map.Entry<?, ?>> sorted = new TreeMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      String key = textOfKey(entry.getKey());
      if (sorted.containsKey(key)) refuse("unusable.keyTwice", "key", key);
      sorted.put(key, new AbstractMap.SimpleEntry<Object, Object>(entry));
    }
    out.append('{');
    String separator = "";
    for (Map.Entry<String, Map.Entry<?, ?>> entry : sorted.entrySet()) {
      if (invalid != null) return;
      out.append(separator);
      writeKey(entry.getKey(), entry.getValue().getKey());
      out.append(':');
      write(entry.getValue().getValue());
      separator = ",";
    }
    out.append('}');
  }

  /** A key that reads as a number, a boolean or null shows whether it is one. */
  private void writeKey(String text, Object key) {
    boolean isLiteral = key == null || key instanceof Number || key instanceof Boolean;
    if (!looksLiteral(text)) writeString(text);
    else if (isLiteral) out.append(text);
    else out.append('\'').append(text).append('\'');
  }

  private static boolean looksLiteral(String text) {
    if (text.equals("true") || text.equals("false") || text.equals("null")) return true;
    boolean hasDigit = false;
    for (char letter : text.toCharArray()) {
      if (letter >= '0' && letter <= '9') hasDigit = true;
      else if ("+-.eE".indexOf(letter) < 0) return false;
    }
    return hasDigit;
  }

  private String textOfKey(Object key) {
    if (key instanceof Enum) return ((Enum<?>) key).name();
    if (key instanceof Double || key instanceof Float) {
      String text = key.toString();
      return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }
    if (key == null || key instanceof CharSequence || key instanceof Character || key instanceof Number || key instanceof Boolean) {
      return String.valueOf(key);
    }
    refuse("unusable.keyClass", "name", Arguments.nameOf(key.getClass()));
    return "";
  }

  private void writeString(String text) {
    out.append('"');
    for (int index = 0; index < text.length(); ) {
      int point = text.codePointAt(index);
      index += Character.charCount(point);
      boolean isLoneSurrogate = point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
      if (point == '"' || point == '\\') out.append('\\').append((char) point);
      else if (point < ' ' || isLoneSurrogate) out.append('\\').append('u').append(Integer.toHexString(0x10000 | point), 1, 5);
      else out.appendCodePoint(point);
    }
    out.append('"');
  }

  private boolean isOpen(Object value) {
    for (int index = 0; index < open.size(); index++) if (open.get(index) == value) return true;
    return false;
  }

  private void refuse(String id, Object... values) {
    if (invalid == null) invalid = Refusal.message(id, values);
  }

  private static Map<String, Object> componentsOf(Object value) throws IllegalAccessException {
    Map<String, Object> components = new HashMap<>();
    for (Field field : value.getClass().getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())) continue;
      field.setAccessible(true);
      components.put(field.getName(), field.get(value));
    }
    return components;
  }

  /** Java 8 has no class Record, so its name is compared. */
  private static boolean isRecord(Class<?> type) {
    return type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record");
  }
}
