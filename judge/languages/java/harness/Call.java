package localjudge;

import java.lang.reflect.*;
import java.util.*;

/** The overload that fits some arguments best. Where none fits, a Refusal tells the student why. */
final class Call {
  // Each of these outweighs the next, and the last outweighs the cost of any conversions.
  private static final long OTHER_SPELLING = 1L << 50;
  private static final long LESS_VISIBLE = 1L << 45;
  private static final long SPREAD = 1L << 40;

  private static final Map<Class<?>, Map<String, List<Executable>>> METHODS = new HashMap<>();

  private final Executable code;
  private final Object[] values;
  private long cost;

  Call(Class<?> owner, Executable code, List<?> args, boolean spread) {
    this.code = code;
    Type[] types = parametersOf(code);
    List<Object> given = new ArrayList<>(spread ? args.subList(0, types.length - 1) : args);
    if (spread) given.add(args.subList(types.length - 1, args.size()));
    Arguments converter = new Arguments(owner);
    values = new Object[types.length];
    for (int index = 0; index < types.length; index++) {
      try {
        values[index] = converter.convert(given.get(index), types[index]);
      } catch (IllegalArgumentException misfit) {
        throw new Refusal("refusal.misfit", "number", index + 1, "signature", signatureOf(code), "error", Refusal.causeOf(misfit));
      }
    }
    int modifiers = code.getModifiers();
    int hidden = Modifier.isPublic(modifiers) ? 0 : Modifier.isPrivate(modifiers) ? 2 : 1;
    cost = converter.cost + hidden * LESS_VISIBLE + (spread ? SPREAD : 0);
  }

  /** Finds the first class that can run the function, and prefers one where it takes this many arguments. */
  static Class<?> findOwner(List<?> classes, String name, int count) throws ClassNotFoundException {
    Class<?> first = null;
    for (Object className : classes) {
      Class<?> type = Class.forName((String) className, false, Call.class.getClassLoader());
      for (Executable method : methodsOf(type, name)) {
        boolean runs = Modifier.isStatic(method.getModifiers()) || !Modifier.isAbstract(type.getModifiers());
        if (!runs || isOfJdk(method.getDeclaringClass())) continue;
        if (method.getParameterCount() == count || method.isVarArgs()) return type;
        if (first == null) first = type;
      }
    }
    return first;
  }

  static Call ofMethod(Class<?> owner, String name, List<?> args) {
    List<Executable> methods = methodsOf(owner, name);
    if (!methods.isEmpty()) return choose(owner, methods, name, args);
    Set<String> found = new TreeSet<>();
    for (List<Executable> overloads : METHODS.get(owner).values()) {
      for (Executable method : overloads) if (!isOfJdk(method.getDeclaringClass())) found.add(method.getName());
    }
    Object others = Refusal.message(found.isEmpty() ? "refusal.hasNoMethods" : "refusal.has", "names", String.join(", ", found));
    throw new Refusal("refusal.classLacks", "owner", owner.getSimpleName(), "name", name, "found", others);
  }

  static Call ofConstructor(Class<?> type, List<?> args) {
    if (Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
      throw new Refusal("refusal.abstractClass", "name", type.getSimpleName());
    }
    List<Executable> constructors = new ArrayList<>();
    for (Executable constructor : type.getDeclaredConstructors()) if (!constructor.isSynthetic()) constructors.add(constructor);
    return choose(type, constructors, type.getName(), args);
  }

  static Object instantiate(Class<?> type) throws ReflectiveOperationException {
    return ofConstructor(type, new ArrayList<Object>()).invoke(outerOf(type));
  }

  /** Makes the enclosing object that an inner class needs. For any other class it gives null. */
  static Object outerOf(Class<?> type) throws ReflectiveOperationException {
    return isInner(type) ? instantiate(type.getEnclosingClass()) : null;
  }

  Object argumentAt(int index) {
    return values[index];
  }

  boolean isStatic() {
    return Modifier.isStatic(code.getModifiers());
  }

  /** For a constructor, the target is the enclosing object. */
  Object invoke(Object target) throws ReflectiveOperationException {
    if (!isOfJdk(code.getDeclaringClass())) code.setAccessible(true);
    if (code instanceof Method) return ((Method) code).invoke(target, values);
    List<Object> all = new ArrayList<>(Arrays.asList(values));
    if (target != null) all.add(0, target);
    return ((Constructor<?>) code).newInstance(all.toArray());
  }

  private static Call choose(Class<?> owner, List<Executable> overloads, String name, List<?> args) {
    Call best = null;
    Map<String, IllegalArgumentException> misfits = new TreeMap<>();
    for (Executable code : overloads) {
      int count = parametersOf(code).length;
      for (boolean spread : new boolean[] {false, true}) {
        if (spread ? !code.isVarArgs() || args.size() < count - 1 : args.size() != count) continue;
        try {
          Call call = new Call(owner, code, args, spread);
          if (!code.getName().equals(name)) call.cost += OTHER_SPELLING;
          if (best == null || call.isBetterThan(best)) best = call;
        } catch (IllegalArgumentException misfit) {
          misfits.put(signatureOf(code), misfit);
        }
      }
    }
    if (best != null) return best;
    if (!misfits.isEmpty()) throw misfits.values().iterator().next();
    Set<String> found = new TreeSet<>();
    for (Executable code : overloads) found.add(signatureOf(code));
    String id = args.size() == 1 ? "refusal.oneArgument" : "refusal.argumentCount";
    throw new Refusal(id, "count", args.size(), "found", Refusal.join("refusal.and", found));
  }

  /** The JVM lists methods in no fixed order, so their text breaks a tie. */
  private boolean isBetterThan(Call other) {
    if (cost != other.cost) return cost < other.cost;
    Class<?> mine = code.getDeclaringClass();
    Class<?> theirs = other.code.getDeclaringClass();
    return mine == theirs ? code.toString().compareTo(other.code.toString()) < 0 : theirs.isAssignableFrom(mine);
  }

  private static List<Executable> methodsOf(Class<?> owner, String name) {
    if (!METHODS.containsKey(owner)) {
      Set<Method> all = new LinkedHashSet<>(Arrays.asList(owner.getMethods()));
      for (Class<?> type = owner; type != null && !isOfJdk(type); type = type.getSuperclass()) {
        all.addAll(Arrays.asList(type.getDeclaredMethods()));
      }
      Map<String, List<Executable>> byName = new HashMap<>();
      for (Method method : all) {
        // A solution's own `wait` or `notify` is never the one that Object has.
        if (method.isSynthetic() || method.getDeclaringClass() == Object.class) continue;
        String key = looseName(method.getName());
        if (!byName.containsKey(key)) byName.put(key, new ArrayList<Executable>());
        byName.get(key).add(method);
      }
      METHODS.put(owner, byName);
    }
    List<Executable> methods = METHODS.get(owner).get(looseName(name));
    return methods == null ? new ArrayList<Executable>() : methods;
  }

  static String looseName(String name) {
    StringBuilder loose = new StringBuilder();
    for (char letter : name.toCharArray()) if (letter != '_') loose.append(Character.toLowerCase(letter));
    return loose.toString();
  }

  /** The parameters that the source declares, without the hidden one of an inner class's constructor. */
  private static Type[] parametersOf(Executable code) {
    Type[] types = code.getGenericParameterTypes();
    boolean hasOuter = code instanceof Constructor && isInner(code.getDeclaringClass());
    return hasOuter && types.length == code.getParameterCount() ? Arrays.copyOfRange(types, 1, types.length) : types;
  }

  private static String signatureOf(Executable code) {
    List<String> types = new ArrayList<>();
    for (Type type : parametersOf(code)) types.add(Arguments.nameOf(type));
    String name = code instanceof Method ? code.getName() : code.getDeclaringClass().getSimpleName();
    return name + "(" + String.join(", ", types) + ")";
  }

  private static boolean isInner(Class<?> type) {
    return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
  }

  static boolean isOfJdk(Class<?> type) {
    return type.getClassLoader() != Call.class.getClassLoader();
  }
}
