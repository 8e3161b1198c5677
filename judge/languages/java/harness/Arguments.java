package localjudge;

import java.lang.reflect.*;
import java.math.*;
import java.util.*;

/** Converts parsed JSON to declared types. A value that does not fit is a Refusal. */
final class Arguments {
  private static final int UNTYPED = 20;
  private static final int QUOTED_LENGTH = 60;

  /** How far the values are from their most natural types. The overload with the lowest cost is called. */
  long cost;

  private final Class<?> owner;

  Arguments(Class<?> owner) {
    this.owner = owner;
  }

  Object convert(Object value, Type declared) {
    Type type = resolve(declared);
    Class<?> raw = erase(type);
    if (value instanceof Nodes) return ((Nodes) value).build(raw, this);
    if (value == null && !raw.isPrimitive() && raw != Optional.class) return null;
    Object converted;
    if (raw == Optional.class) converted = Optional.ofNullable(convert(value, argumentOf(type, 0)));
    else if (value instanceof Number) converted = fromNumber((Number) value, raw);
    else if (value instanceof String) converted = fromString((String) value, raw);
    else if (value instanceof List) converted = fromList((List<?>) value, type, raw);
    else if (value instanceof Map) converted = fromMap((Map<?, ?>) value, type, raw);
    else converted = raw == boolean.class || raw == Boolean.class ? value : null;
    if (converted != null) return converted;
    if (raw.isInstance(value)) return at(UNTYPED, value);
    String text = Results.lineOf(value);
    if (text.length() > QUOTED_LENGTH) text = text.substring(0, QUOTED_LENGTH) + "...";
    throw new Refusal("refusal.cannotHold", "type", nameOf(type), "value", text, "advice", explain(value, raw));
  }

  /** Lists the names that a string or a map's keys had to match, which the type's own name does not show. */
  private static Object explain(Object value, Class<?> raw) {
    if (raw.isEnum()) {
      List<String> constants = new ArrayList<>();
      for (Object constant : raw.getEnumConstants()) constants.add(((Enum<?>) constant).name());
      return constants.isEmpty() ? "" : Refusal.message("refusal.constants", "names", String.join(", ", constants));
    }
    if (!(value instanceof Map) || raw.isArray() || Call.isOfJdk(raw)) return "";
    Set<String> lists = new TreeSet<>();
    for (Constructor<?> constructor : raw.getDeclaredConstructors()) {
      List<String> names = new ArrayList<>();
      for (Parameter parameter : constructor.getParameters()) names.add(parameter.getName());
      if (!constructor.isSynthetic()) lists.add("(" + String.join(", ", names) + ")");
    }
    return lists.isEmpty() ? "" : Refusal.message("refusal.keys", "lists", Refusal.join("refusal.or", lists));
  }

  private Object fromNumber(Number value, Class<?> raw) {
    if (!raw.isPrimitive()) cost++;
    if (raw == double.class || raw == Double.class) return at(10, value.doubleValue());
    if (raw == float.class || raw == Float.class) {
      return Float.isInfinite(value.floatValue()) && !Double.isInfinite(value.doubleValue()) ? null : at(12, value.floatValue());
    }
    boolean isDouble = value instanceof Double;
    if (isDouble && !Double.isFinite(value.doubleValue())) return null;
    long whole = value.longValue();
    if (value instanceof Integer || value instanceof Long || (isDouble && value.doubleValue() == whole && Math.abs(value.doubleValue()) < 0x1p63)) {
      if (raw == int.class || raw == Integer.class) return whole == (int) whole ? at(0, (int) whole) : null;
      if (raw == long.class || raw == Long.class) return at(2, whole);
      if (raw == short.class || raw == Short.class) return whole == (short) whole ? at(6, (short) whole) : null;
      if (raw == byte.class || raw == Byte.class) return whole == (byte) whole ? at(8, (byte) whole) : null;
    }
    if (raw == BigDecimal.class) return at(14, new BigDecimal(value.toString()));
    boolean isWhole = !isDouble || value.doubleValue() == Math.rint(value.doubleValue());
    return raw == BigInteger.class && isWhole ? at(4, new BigDecimal(value.toString()).toBigInteger()) : null;
  }

  private Object fromString(String value, Class<?> raw) {
    if (raw == String.class) return value;
    if (raw == char.class || raw == Character.class) return value.length() == 1 ? at(1, value.charAt(0)) : null;
    if (raw == char[].class) return at(3, value.toCharArray());
    if (raw == StringBuilder.class) return at(4, new StringBuilder(value));
    if (!raw.isEnum()) return null;
    String wanted = Call.looseName(joinWords(value));
    Object similar = null;
    for (Object constant : raw.getEnumConstants()) {
      String name = ((Enum<?>) constant).name();
      if (name.equals(value)) return at(2, constant);
      if (similar == null && Call.looseName(name).equals(wanted)) similar = constant;
    }
    return at(2, similar);
  }

  /** Spells "full house" and "north-east" as a constant would. A hyphen at an end stays, because "A-" is not A. */
  private static String joinWords(String text) {
    char[] letters = text.toCharArray();
    for (int index = 1; index < letters.length - 1; index++) {
      if (letters[index] == ' ' || letters[index] == '-') letters[index] = '_';
    }
    return new String(letters);
  }

  private Object fromList(List<?> values, Type type, Class<?> raw) {
    if (raw.isArray()) {
      Type item = type instanceof GenericArrayType ? ((GenericArrayType) type).getGenericComponentType() : raw.getComponentType();
      Object array = Array.newInstance(raw.getComponentType(), values.size());
      for (int index = 0; index < values.size(); index++) Array.set(array, index, convert(values.get(index), item));
      return array;
    }
    Collection<Object> collection = newCollection(raw);
    if (collection == null) return null;
    for (Object value : values) {
      Object item = convert(value, argumentOf(type, 0));
      try {
        collection.add(item);
      } catch (NullPointerException | ClassCastException refused) {
        return null;
      }
    }
    return at(collection instanceof List ? 1 : 2, collection);
  }

  private static Collection<Object> newCollection(Class<?> raw) {
    if (!Iterable.class.isAssignableFrom(raw)) return null;
    if (raw.isAssignableFrom(ArrayList.class)) return new ArrayList<>();
    if (raw.isAssignableFrom(LinkedList.class)) return new LinkedList<>();
    if (raw.isAssignableFrom(LinkedHashSet.class)) return new LinkedHashSet<>();
    if (raw.isAssignableFrom(TreeSet.class)) return new TreeSet<>();
    if (raw.isAssignableFrom(Stack.class)) return new Stack<>();
    if (raw == ArrayDeque.class) return new ArrayDeque<>();
    return raw == PriorityQueue.class ? new PriorityQueue<>() : null;
  }

  private Object fromMap(Map<?, ?> values, Type type, Class<?> raw) {
    if (!Call.isOfJdk(raw)) return toObject(values, raw);
    if (!Map.class.isAssignableFrom(raw)) return null;
    Map<Object, Object> map = raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
    if (!raw.isInstance(map)) return null;
    for (Map.Entry<?, ?> entry : values.entrySet()) {
      map.put(convertKey(entry.getKey(), argumentOf(type, 0)), convert(entry.getValue(), argumentOf(type, 1)));
    }
    return map;
  }

  /** A key keeps its type where that fits. Otherwise its text is converted, since "1" in JSON may stand for 1. */
  private Object convertKey(Object given, Type type) {
    Class<?> raw = erase(type);
    if (given == null ? raw != String.class : raw.isInstance(given)) return convert(given, type);
    if (raw == String.class) cost += UNTYPED;
    String key = String.valueOf(given);
    Object value = key;
    try {
      if (raw == Boolean.class || Number.class.isAssignableFrom(raw)) value = Json.parseWord(key);
    } catch (NumberFormatException noNumber) {
      // The conversion below reports it.
    }
    return convert(value == null ? key : value, type);
  }

  /** Makes a record or another object with the constructor whose parameters are named as the map's keys are. */
  private Object toObject(Map<?, ?> values, Class<?> raw) {
    Map<String, Object> byName = new HashMap<>();
    for (Object key : values.keySet()) byName.put(Call.looseName(String.valueOf(key)), values.get(key));
    Map<String, Constructor<?>> constructors = new TreeMap<>();
    for (Constructor<?> constructor : raw.getDeclaredConstructors()) constructors.put(constructor.toString(), constructor);
    for (Constructor<?> constructor : constructors.values()) {
      Set<String> names = new LinkedHashSet<>();
      for (Parameter parameter : constructor.getParameters()) names.add(Call.looseName(parameter.getName()));
      if (constructor.getParameterCount() != values.size() || !names.equals(byName.keySet())) continue;
      List<Object> args = new ArrayList<>();
      for (String name : names) args.add(byName.get(name));
      try {
        return at(1, new Call(raw, constructor, args, false).invoke(null));
      } catch (ReflectiveOperationException failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        throw new Refusal("refusal.constructorThrew", "type", raw.getSimpleName(), "thrown", cause.toString());
      }
    }
    return null;
  }

  private Object at(int price, Object value) {
    cost += price;
    return value;
  }

  /** Replaces a wildcard by its bound, and a type variable by what the owner's `extends` gives it, or else its bound. */
  private Type resolve(Type type) {
    if (type instanceof Class) return type;
    if (type instanceof WildcardType) {
      Type[] lower = ((WildcardType) type).getLowerBounds();
      return resolve(lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0]);
    }
    if (!(type instanceof TypeVariable)) return type;
    for (Class<?> child = owner; child.getSuperclass() != null; child = child.getSuperclass()) {
      int index = Arrays.asList(child.getSuperclass().getTypeParameters()).indexOf(type);
      if (index >= 0) return resolve(argumentOf(child.getGenericSuperclass(), index));
    }
    return resolve(((TypeVariable<?>) type).getBounds()[0]);
  }

  private Class<?> erase(Type declared) {
    Type type = resolve(declared);
    if (type instanceof Class) return (Class<?>) type;
    if (type instanceof ParameterizedType) return erase(((ParameterizedType) type).getRawType());
    return Array.newInstance(erase(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
  }

  private static Type argumentOf(Type type, int index) {
    return type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[index] : Object.class;
  }

  /** The type as a source writes it, without packages. Only an error needs it, so the regular expression costs no case. */
  static String nameOf(Type type) {
    return type.getTypeName().replaceAll("[\\p{L}\\p{N}_]+[.$]", "");
  }
}
