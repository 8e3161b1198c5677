package localjudge;

import java.util.*;

/** Turns what a test threw into the `TestFailure` of model/suites.ts. */
final class Failures {
  private static final int MESSAGE_LENGTH = 2000;
  private static final int MOST_CAUSES = 20;
  /** AssertJ puts stack frames into some messages. */
  private static final String FRAME = "(?m)\\R[ \\t]*(at \\S+\\([^()\\n]*\\)|\\.\\.\\. ?\\(?\\d+ (more|remaining lines).*)$";

  /** The source's path, by class of the solution. */
  private final Map<?, ?> files;

  Failures(Map<?, ?> files) {
    this.files = files;
  }

  Map<String, Object> describe(Throwable thrown, String label) {
    if (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) thrown = thrown.getCause();
    String message = (label == null ? "" : label + ": ") + messageOf(thrown);
    message = message.substring(0, Math.min(message.length(), MESSAGE_LENGTH * 10)).replaceAll(FRAME, "");
    Map<String, Object> failure = new LinkedHashMap<>();
    failure.put("name", thrown.getClass().getName().substring(thrown.getClass().getName().lastIndexOf('.') + 1));
    failure.put("message", message.substring(0, Math.min(message.length(), MESSAGE_LENGTH)));
    StackTraceElement frame = placeOf(thrown, MOST_CAUSES);
    if (frame != null) {
      failure.put("file", files.get(frame.getClassName()));
      failure.put("line", frame.getLineNumber());
    }
    return failure;
  }

  boolean isFromSolution(Throwable thrown) {
    return ownFrameIn(thrown.getStackTrace()) != null;
  }

  /** Tells whether another thread is busy with the solution's code. */
  boolean isSolutionRunning() {
    for (Map.Entry<Thread, StackTraceElement[]> thread : Thread.getAllStackTraces().entrySet()) {
      if (thread.getKey().getState() == Thread.State.RUNNABLE && ownFrameIn(thread.getValue()) != null) return true;
    }
    return false;
  }

  private StackTraceElement placeOf(Throwable thrown, int depth) {
    if (thrown == null || depth == 0) return null;
    StackTraceElement frame = ownFrameIn(thrown.getStackTrace());
    return frame != null ? frame : placeOf(thrown.getCause(), depth - 1);
  }

  private StackTraceElement ownFrameIn(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if (frame.getLineNumber() > 0 && files.containsKey(frame.getClassName())) return frame;
    }
    return null;
  }

  private static String messageOf(Throwable thrown) {
    try {
      String message = thrown.getMessage();
      return message == null ? impliedBy(thrown.getStackTrace()) : message.trim();
    } catch (RuntimeException | StackOverflowError broken) {
      return "";
    }
  }

  /** These assertions of JUnit 4 have no message, so they get the one that JUnit 5 has. */
  private static String impliedBy(StackTraceElement[] frames) {
    String assertion = "";
    for (StackTraceElement frame : frames) {
      if (!frame.getClassName().matches("(org\\.junit|junit\\.framework)\\.Assert")) break;
      assertion = frame.getMethodName();
    }
    if (assertion.equals("assertTrue")) return "expected: <true> but was: <false>";
    if (assertion.equals("assertFalse")) return "expected: <false> but was: <true>";
    return assertion.equals("assertNotNull") ? "expected: not <null>" : "";
  }
}
