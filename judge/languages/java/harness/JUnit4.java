package localjudge;

import java.lang.reflect.*;
import java.util.*;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.*;
import org.junit.runner.manipulation.*;
import org.junit.runner.notification.*;

/** Runs the tests of JUnit 4, and the older ones that extend `TestCase`. */
final class JUnit4 extends RunListener implements Suite.Framework {
  /** Two sets of parameters with one label have equal descriptions, so a description may have several names. */
  private final Map<Description, Deque<String>> names = new HashMap<>();
  private Suite suite;
  private String current;
  private Throwable failure;
  private Throwable assumption;

  @Override
  public void failAnAssertion() {
    org.junit.Assert.assertEquals(1, 2);
  }

  @Override
  public void run(Suite suite, List<Class<?>> classes) throws Throwable {
    this.suite = suite;
    RunNotifier notifier = new RunNotifier();
    notifier.addListener(this);
    for (Class<?> type : classes) {
      if (!hasTests(type)) continue;
      Runner runner = Request.aClass(type).getRunner();
      if (runner instanceof ErrorReportingRunner) throw new JUnitCore().run(runner).getFailures().get(0).getException();
      name(runner.getDescription(), "");
      try {
        if (!suite.wantsAll()) new Wanted().apply(runner);
      } catch (NoTestsRemainException none) {
        continue;
      }
      runner.run(notifier);
    }
  }

  private static boolean hasTests(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    RunWith around = outer == null ? null : outer.getAnnotation(RunWith.class);
    if (around != null && around.value() == org.junit.experimental.runners.Enclosed.class) return false;
    if (type.isAnnotationPresent(RunWith.class) && outer == null) return true;
    if (Modifier.isAbstract(type.getModifiers())) return false;
    if (junit.framework.TestCase.class.isAssignableFrom(type)) return true;
    for (Class<?> one = type; one != null; one = one.getSuperclass()) {
      for (Method method : one.getDeclaredMethods()) if (method.isAnnotationPresent(org.junit.Test.class)) return true;
    }
    return false;
  }

  /** A label of parameters may show the solution's objects, so a name has their number in its place. */
  private void name(Description node, String index) {
    if (node.isTest()) {
      String method = node.getMethodName() == null ? "*" : node.getMethodName();
      if (!index.isEmpty() && method.contains("[")) method = method.substring(0, method.indexOf('[')) + index;
      if (!names.containsKey(node)) names.put(node, new ArrayDeque<String>());
      names.get(node).add(suite.unique(suite.prefixOf(node.getClassName()) + method));
    }
    int count = 0;
    for (Description child : node.getChildren()) {
      name(child, child.isSuite() && child.getDisplayName().startsWith("[") ? "[" + count++ + "]" : index);
    }
  }

  private List<String> wantedIn(Description node) {
    List<String> found = new ArrayList<>();
    if (names.containsKey(node)) for (String name : names.get(node)) if (suite.wants(name)) found.add(name);
    for (Description child : node.getChildren()) found.addAll(wantedIn(child));
    return found;
  }

  @Override
  public void testStarted(Description test) {
    current = names.containsKey(test) ? names.get(test).poll() : null;
    if (current == null) current = suite.unique(suite.prefixOf(test.getClassName()) + test.getMethodName());
    failure = assumption = null;
    suite.start(current);
  }

  /** A failure outside a test is one of `@BeforeClass` or of a class's rule. */
  @Override
  public void testFailure(Failure failed) {
    if (current == null) for (String name : wantedIn(failed.getDescription())) suite.end(name, failed.getException(), null);
    else if (failure == null) failure = failed.getException();
  }

  @Override
  public void testAssumptionFailure(Failure failed) {
    if (current == null) for (String name : wantedIn(failed.getDescription())) suite.skip(name, failed.getException());
    else assumption = failed.getException();
  }

  @Override
  public void testIgnored(Description test) {
    for (String name : wantedIn(test)) suite.skip(name, null);
  }

  @Override
  public void testFinished(Description test) {
    String method = String.valueOf(test.getMethodName());
    if (failure == null && assumption != null) suite.skip(current, assumption);
    else suite.end(current, failure, current.endsWith(method) ? null : method);
    current = null;
  }

  private final class Wanted extends Filter {
    @Override
    public boolean shouldRun(Description node) {
      return !wantedIn(node).isEmpty();
    }

    @Override
    public String describe() {
      return "the wanted tests";
    }
  }
}
