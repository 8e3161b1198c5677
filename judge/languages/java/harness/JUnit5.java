package localjudge;

import java.util.*;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/**
 * Runs the tests of JUnit 5. A parameterised, repeated or dynamic test is named by its number, as in `adds[2]`, because
 * its label may show the solution's objects.
 */
final class JUnit5 implements Suite.Framework, TestExecutionListener {
  /** The names of the methods, by id, in the order in which they run. */
  private final Map<String, String> methods = new LinkedHashMap<>();
  private final Set<String> finished = new HashSet<>();
  private Suite suite;

  @Override
  public void failAnAssertion() {
    org.junit.jupiter.api.Assertions.assertEquals(1, 2);
  }

  @Override
  public void run(Suite suite, List<Class<?>> classes) {
    this.suite = suite;
    Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
        .enableTestEngineAutoRegistration(false)
        .enableTestExecutionListenerAutoRegistration(false)
        .addTestEngines(new JupiterTestEngine())
        .build());
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (Class<?> type : classes) selectors.add(DiscoverySelectors.selectClass(type));
    TestPlan plan = launcher.discover(requestFor(selectors));
    for (TestIdentifier root : plan.getRoots()) name(plan, root);
    if (suite.wantsAll()) launcher.execute(plan, this);
    else launcher.execute(requestFor(selectWanted()), this);
  }

  private static LauncherDiscoveryRequest requestFor(List<DiscoverySelector> selectors) {
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(selectors)
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        // A random order must be the same each time.
        .configurationParameter("junit.jupiter.execution.order.random.seed", "1")
        .build();
  }

  private void name(TestPlan plan, TestIdentifier node) {
    TestSource source = node.getSource().orElse(null);
    if (source instanceof MethodSource) {
      MethodSource method = (MethodSource) source;
      String name = suite.prefixOf(method.getClassName()) + method.getMethodName();
      boolean isPlain = node.getDisplayName().startsWith(method.getMethodName() + "(");
      methods.put(node.getUniqueId(), suite.unique(isPlain ? name : name + " (" + node.getDisplayName() + ")"));
    }
    for (TestIdentifier child : plan.getChildren(node)) name(plan, child);
  }

  private List<DiscoverySelector> selectWanted() {
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (Map.Entry<String, String> method : methods.entrySet()) {
      UniqueId id = UniqueId.parse(method.getKey());
      if (suite.wants(method.getValue())) selectors.add(DiscoverySelectors.selectUniqueId(id));
      for (String test : suite.askedFor(method.getValue() + "[")) {
        String[] numbers = test.substring(method.getValue().length() + 1, test.length() - 1).split("\\]\\[");
        UniqueId part = id;
        for (int at = 0; at < numbers.length; at++) {
          String kind = at + 1 < numbers.length ? "dynamic-container" : "dynamic-test";
          if (id.getLastSegment().getType().equals("test-template")) kind = "test-template-invocation";
          part = part.append(kind, "#" + numbers[at]);
        }
        selectors.add(DiscoverySelectors.selectUniqueId(part));
      }
    }
    return selectors;
  }

  /** Gives null for a class. */
  private String nameOf(String id) {
    int last = id.lastIndexOf('/');
    if (methods.containsKey(id) || last < 0) return methods.get(id);
    String parent = nameOf(id.substring(0, last));
    return parent == null ? null : parent + "[" + id.substring(id.lastIndexOf('#') + 1);
  }

  /** Lists the tests at or below a node that have not ended. A method that has yet to make its tests stands for them. */
  private List<String> waitingIn(TestIdentifier node) {
    List<String> above = new ArrayList<>();
    String own = nameOf(node.getUniqueId());
    if (own != null) above.add(own);
    else for (String id : methods.keySet()) if (id.startsWith(node.getUniqueId() + "/")) above.add(methods.get(id));
    List<String> waiting = new ArrayList<>();
    for (String name : above) {
      if (suite.wants(name) && !finished.contains(name)) waiting.add(name);
      for (String test : suite.askedFor(name + "[")) if (suite.wants(test)) waiting.add(test);
    }
    return waiting;
  }

  @Override
  public void executionStarted(TestIdentifier node) {
    if (node.isTest()) suite.start(nameOf(node.getUniqueId()));
    // A hang in a nested class's set-up, or in the making of parameters, then costs only the tests that need it.
    else if (!suite.wantsAll() && node.getUniqueId().split("/").length > 2) {
      List<String> waiting = waitingIn(node);
      if (!waiting.isEmpty()) suite.start(waiting.get(0));
    }
  }

  @Override
  public void executionSkipped(TestIdentifier node, String reason) {
    for (String test : waitingIn(node)) suite.skip(test, null);
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    String name = nameOf(node.getUniqueId());
    Throwable thrown = result.getThrowable().orElse(null);
    if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
      if (node.isTest()) suite.end(name, null, null);
    } else {
      String label = node.isTest() && !methods.containsKey(node.getUniqueId()) ? node.getDisplayName() : null;
      for (String test : waitingIn(node)) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) suite.skip(test, thrown);
        else suite.end(test, thrown == null ? new AssertionError() : thrown, label);
      }
    }
    finished.add(name);
  }
}
