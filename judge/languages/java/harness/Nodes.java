package localjudge;

import java.lang.reflect.*;
import java.util.*;

/** Converts between a case's lists and the linked lists and trees of a problem's `types`. Nothing here is recursive. */
final class Nodes {
  private final String kind;
  private final String[] links;
  /** A case's list, which becomes nodes once the parameter's class is known. */
  private final List<?> values;

  private Nodes(String kind, Object values) {
    this.kind = kind;
    this.links = kind.equals("ListNode") ? new String[] {"next"} : new String[] {"left", "right"};
    this.values = values instanceof List ? (List<?>) values : new ArrayList<Object>();
  }

  /** Marks the arguments that have a type. `types` is that of the problem, or null. */
  static List<?> mark(List<?> args, Map<?, ?> types) {
    List<?> names = types == null ? null : (List<?>) types.get("args");
    if (names == null) return args;
    List<Object> marked = new ArrayList<>(args);
    for (int index = 0; index < Math.min(names.size(), args.size()); index++) {
      String name = (String) names.get(index);
      if (name == null) continue;
      if (!name.endsWith("[]")) marked.set(index, new Nodes(name, args.get(index)));
      else if (args.get(index) instanceof List) {
        List<Object> items = new ArrayList<>();
        for (Object item : (List<?>) args.get(index)) items.add(new Nodes(name.substring(0, name.length() - 2), item));
        marked.set(index, items);
      }
    }
    return marked;
  }

  /** A list is built as a tree whose nodes have one child. */
  Object build(Class<?> type, Arguments converter) {
    try {
      Field val = fieldOf(type, "val");
      Field[] fields = linksOf(type);
      Constructor<?> constructor = constructorOf(type);
      Object outer = Call.outerOf(type);
      List<Object> nodes = new ArrayList<>();
      for (int index = 0; index < values.size(); index++) {
        if (values.get(index) == null && links.length > 1) continue;
        int parent = (index - 1) / links.length;
        if (index > 0 && parent >= nodes.size()) break;
        Object value = converter.convert(values.get(index), val.getType());
        Class<?>[] parameters = constructor.getParameterTypes();
        Object[] args = new Object[parameters.length];
        for (int at = 0; at < args.length; at++) {
          args[at] = parameters[at] == val.getType() ? value : Array.get(Array.newInstance(parameters[at], 1), 0);
        }
        if (outer != null) args[0] = outer;
        Object node = constructor.newInstance(args);
        val.set(node, value);
        if (index > 0) fields[(index - 1) % links.length].set(nodes.get(parent), node);
        nodes.add(node);
      }
      return nodes.isEmpty() ? null : nodes.get(0);
    } catch (InvocationTargetException failure) {
      throw new Refusal("refusal.constructorThrew", "type", type.getSimpleName(), "thrown", failure.getCause().toString());
    } catch (ReflectiveOperationException noNode) {
      throw new Refusal("refusal.cannotHold", "type", Arguments.nameOf(type), "value", kind, "advice", "");
    }
  }

  /** Gives the result line for a value of this type. */
  static String lineOf(Object value, String type) {
    try {
      if (!type.endsWith("[]")) return Results.lineOf(new Nodes(type, null).flatten(value));
      Object all = value instanceof Object[] ? Arrays.asList((Object[]) value) : value;
      if (!(all instanceof Iterable)) throw new Refusal("unusable.notNode", "type", type);
      Nodes reader = new Nodes(type.substring(0, type.length() - 2), null);
      List<Object> items = new ArrayList<>();
      for (Object item : (Iterable<?>) all) items.add(reader.flatten(item));
      return Results.lineOf(items);
    } catch (Refusal invalid) {
      return "invalid " + Results.lineOf(invalid.data);
    } catch (ReflectiveOperationException | IllegalArgumentException noNode) {
      return "invalid " + Results.lineOf(Refusal.message("unusable.notNode", "type", type));
    }
  }

  private List<Object> flatten(Object root) throws ReflectiveOperationException {
    List<Object> queue = new ArrayList<>();
    if (root == null) return queue;
    Field val = fieldOf(root.getClass(), "val");
    Field[] fields = linksOf(root.getClass());
    refuseCycle(root, fields);
    queue.add(root);
    int length = 0;
    for (int index = 0; index < queue.size(); index++) {
      Object node = queue.get(index);
      if (node == null) continue;
      for (Field link : fields) queue.add(link.get(node));
      queue.set(index, val.get(node));
      length = index + 1;
    }
    return queue.subList(0, length);
  }

  /** Two branches may share a node. Only a way from a node back to itself is a cycle. */
  private void refuseCycle(Object root, Field[] fields) throws IllegalAccessException {
    Map<Object, Boolean> isOpen = new IdentityHashMap<>();
    Deque<Object> stack = new ArrayDeque<>();
    stack.push(root);
    while (!stack.isEmpty()) {
      Object node = stack.peek();
      if (isOpen.containsKey(node)) {
        isOpen.put(stack.pop(), false);
        continue;
      }
      isOpen.put(node, true);
      for (Field link : fields) {
        Object child = link.get(node);
        if (Boolean.TRUE.equals(isOpen.get(child))) throw new Refusal(links.length == 1 ? "unusable.listCycle" : "unusable.treeCycle");
        if (child != null) stack.push(child);
      }
    }
  }

  private Field[] linksOf(Class<?> type) throws NoSuchFieldException {
    Field[] fields = new Field[links.length];
    for (int index = 0; index < links.length; index++) fields[index] = fieldOf(type, links[index]);
    return fields;
  }

  private static Field fieldOf(Class<?> type, String name) throws NoSuchFieldException {
    for (Class<?> owner = type; owner != null && !Call.isOfJdk(owner); owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!field.getName().equals(name)) continue;
        field.setAccessible(true);
        return field;
      }
    }
    throw new NoSuchFieldException(name);
  }

  /** Takes the constructor with the fewest parameters. The JVM lists them in no fixed order, so their text breaks a tie. */
  private static Constructor<?> constructorOf(Class<?> type) {
    TreeMap<String, Constructor<?>> sorted = new TreeMap<>();
    for (Constructor<?> one : type.getDeclaredConstructors()) sorted.put((char) one.getParameterCount() + one.toString(), one);
    Constructor<?> shortest = sorted.firstEntry().getValue();
    shortest.setAccessible(true);
    return shortest;
  }
}
