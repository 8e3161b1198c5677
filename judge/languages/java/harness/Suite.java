package localjudge;

import com.sun.management.OperatingSystemMXBean;
import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Modifier;
import java.util.*;

/** Runs a file of JUnit tests and writes its events, as model/suites.ts describes. */
public final class Suite {
  /** One version of JUnit. Each is compiled only where its jars are needed. */
  interface Framework {
    void run(Suite suite, List<Class<?>> classes) throws Throwable;

    void failAnAssertion();
  }

  private static final int PRINTED_BYTES = 4096;

  /** The `SuitePlan` of suite.ts. */
  private final Map<?, ?> plan;
  private final Failures failures;
  private final OutputStream events;
  private final List<Framework> frameworks = new ArrayList<>();
  /** This is null if every test is wanted. */
  private final Set<String> wanted;
  private final Set<String> names = new HashSet<>();
  private final Set<String> ended = new HashSet<>();
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream stderr = System.err;
  private final OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
  private String current;
  private long startNanos;

  private Suite() throws Exception {
    plan = (Map<?, ?>) Json.read(Suite.class.getResourceAsStream("suite.json"));
    failures = new Failures((Map<?, ?>) plan.get("files"));
    List<?> tests = (List<?>) ((Map<?, ?>) Json.read(System.in)).get("tests");
    wanted = tests == null ? null : new LinkedHashSet<>(Arrays.asList(tests.toArray(new String[0])));
    events = new FileOutputStream((String) plan.get("events"), true);
    for (Object name : (List<?>) plan.get("frameworks")) {
      frameworks.add((Framework) Class.forName("localjudge." + name).getDeclaredConstructor().newInstance());
    }
  }

  public static void main(String[] unused) throws Exception {
    Suite suite = new Suite();
    System.setOut(suite.capture());
    System.setErr(suite.capture());
    try {
      suite.runControl();
      List<Class<?>> classes = suite.loadClasses();
      for (Framework framework : suite.frameworks) framework.run(suite, classes);
      suite.runControl();
      suite.write("finished");
    } catch (Throwable thrown) {
      suite.crashIfOutOfMemory(thrown);
      suite.write("load-failed", "failure", suite.failures.describe(thrown, null));
    }
    // Threads that the solution left running must not keep the run waiting.
    Runtime.getRuntime().halt(0);
  }

  /** An inner class is left to its outer class, which JUnit searches. */
  private List<Class<?>> loadClasses() throws ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (Object name : (List<?>) plan.get("classes")) {
      Class<?> type = Class.forName((String) name, false, Suite.class.getClassLoader());
      if (type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers())) classes.add(type);
    }
    return classes;
  }

  /** What a class adds before its tests' names, such as `WhenEmpty.`. The file's own class adds nothing. */
  String prefixOf(String className) {
    String path = className.substring(className.lastIndexOf('.') + 1).replace('$', '.') + ".";
    String own = plan.get("ownClass") + ".";
    return path.startsWith(own) ? path.substring(own.length()) : path;
  }

  /** Overloaded methods would otherwise share a name. */
  String unique(String name) {
    String free = name;
    for (int count = 2; !names.add(free); count++) free = name + " #" + count;
    return free;
  }

  boolean wantsAll() {
    return wanted == null;
  }

  boolean wants(String test) {
    return (wanted == null || wanted.contains(test)) && !ended.contains(test);
  }

  /** Lists the tests that were asked for by name, and whose names start with `prefix`. */
  List<String> askedFor(String prefix) {
    List<String> found = new ArrayList<>();
    if (wanted != null) for (String test : wanted) if (test.startsWith(prefix)) found.add(test);
    return found;
  }

  void start(String test) {
    if (!wants(test)) return;
    if (!test.equals(current)) write("started", "test", test);
    current = test;
    printed.reset();
    startNanos = system.getProcessCpuTime();
  }

  void skip(String test, Throwable assumption) {
    // Only the teacher's code may skip a test.
    if (assumption != null && failures.isFromSolution(assumption)) end(test, assumption, null);
    else record(test, "skipped", null);
  }

  /** The test passed if `thrown` is null. `label` holds a test's parameters. */
  void end(String test, Throwable thrown, String label) {
    crashIfOutOfMemory(thrown);
    if (thrown == null) record(test, "passed", null);
    else record(test, thrown instanceof AssertionError ? "failed" : "error", failures.describe(thrown, label));
    // JUnit's timeouts cannot stop a thread, which would use up the later tests' time. Those get a new process.
    if (thrown != null && !wantsAll() && failures.isSolutionRunning()) {
      runControl();
      Runtime.getRuntime().halt(0);
    }
  }

  private void record(String test, String outcome, Object failure) {
    if (!wants(test)) return;
    if (!test.equals(current)) start(test);
    ended.add(test);
    current = null;
    long cpuMs = Math.max(0, system.getProcessCpuTime() - startNanos) / 1000000;
    String text = printed.size() == 0 ? null : new String(printed.toByteArray(), java.nio.charset.StandardCharsets.UTF_8);
    write("ended", "test", test, "outcome", outcome, "failure", failure, "cpuMs", cpuMs, "printed", text);
  }

  private void runControl() {
    write("started", "test", plan.get("control"));
    String outcome = "passed";
    try {
      frameworks.get(0).failAnAssertion();
    } catch (AssertionError expected) {
      outcome = "failed";
    }
    write("ended", "test", plan.get("control"), "outcome", outcome, "cpuMs", 0);
  }

  /** A full heap ends the run as it ends a program. */
  private void crashIfOutOfMemory(Throwable thrown) {
    if (!(thrown instanceof OutOfMemoryError)) return;
    try {
      stderr.println("Exception in thread \"main\" " + thrown);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private void write(String type, Object... pairs) {
    Map<Object, Object> event = new LinkedHashMap<>();
    event.put("type", type);
    for (int at = 0; at < pairs.length; at += 2) if (pairs[at + 1] != null) event.put(pairs[at], pairs[at + 1]);
    try {
      events.write((Results.lineOf(event) + "\n").getBytes("UTF-8"));
    } catch (IOException failure) {
      stderr.println(failure);
      Runtime.getRuntime().halt(1);
    }
  }

  private PrintStream capture() throws IOException {
    OutputStream sink = new OutputStream() {
      @Override
      public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int count) {
        printed.write(bytes, from, Math.max(0, Math.min(count, PRINTED_BYTES - printed.size())));
      }
    };
    return new PrintStream(sink, true, "UTF-8") {
      @Override
      public void close() {}
    };
  }
}
