package localjudge;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;

/**
 * Makes the calls on stdin and writes their results, as model/calls.ts describes. Every file of the harness works on
 * Java 8. They use no lambda and no regular expression, because the first one costs more than a whole trivial case.
 */
public final class Harness {
  private static final OutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
  private static final int MESSAGE_LENGTH = 2000;

  /** The `CallPlan` of calls.ts. */
  private static Map<?, ?> plan;

  public static void main(String[] unused) throws Throwable {
    plan = (Map<?, ?>) Json.read(new FileInputStream(new File(System.getProperty("java.class.path"), "call.json")));
    // A solution that closes System.out must not close the way out for its result.
    System.setOut(new PrintStream(System.out) {
      @Override
      public void close() {
        flush();
      }
    });
    try {
      if (plan.get("kind").equals("class")) runClass();
      else runFunction();
    } catch (IllegalArgumentException misfit) {
      writeError(Refusal.causeOf(misfit), null);
    } catch (InvocationTargetException failure) {
      writeSetUpError(failure.getCause());
    } catch (ExceptionInInitializerError failure) {
      writeSetUpError(failure.getCause() == null ? failure : failure.getCause());
    } catch (VirtualMachineError fatal) {
      throw withoutHarness(fatal);
    }
    System.out.flush();
    System.err.flush();
    // Threads that the solution left running must not keep the case waiting.
    Runtime.getRuntime().halt(0);
  }

  private static void runFunction() throws Exception {
    List<?> args = Nodes.mark((List<?>) Json.read(System.in), (Map<?, ?>) plan.get("types"));
    String name = (String) plan.get("name");
    Class<?> owner = Call.findOwner((List<?>) plan.get("classes"), name, args.size());
    if (owner == null) {
      writeError(plan.get("missing"), null);
      return;
    }
    Call call = Call.ofMethod(owner, name, args);
    // The parsed arguments would count against the solution's memory.
    args.clear();
    Class.forName(owner.getName());
    writeResult(call, call.isStatic() ? null : Call.instantiate(owner));
  }

  private static void runClass() throws Exception {
    Map<?, ?> input = (Map<?, ?>) Json.read(System.in);
    List<?> classes = (List<?>) plan.get("classes");
    if (classes.isEmpty()) {
      writeError(plan.get("missing"), null);
      return;
    }
    Class<?> type = Class.forName((String) classes.get(0));
    Call constructor = Call.ofConstructor(type, Nodes.mark((List<?>) input.remove("args"), (Map<?, ?>) plan.get("types")));
    Object outer = Call.outerOf(type);
    Object instance;
    try {
      instance = constructor.invoke(outer);
    } catch (InvocationTargetException failure) {
      writeThrown(failure.getCause());
      return;
    }
    writeLine("null");
    for (Object item : (List<?>) input.get("steps")) {
      Map<?, ?> step = (Map<?, ?>) item;
      try {
        writeResult(Call.ofMethod(type, (String) step.get("call"), (List<?>) step.remove("args")), instance);
      } catch (IllegalArgumentException misfit) {
        writeError(Refusal.causeOf(misfit), null);
      }
    }
  }

  private static void writeResult(Call call, Object target) throws Exception {
    try {
      Object result = call.invoke(target);
      if (plan.get("inPlace") != null) result = call.argumentAt(((Number) plan.get("inPlace")).intValue());
      String type = (String) plan.get("resultType");
      writeLine(type == null ? Results.lineOf(result) : Nodes.lineOf(result, type));
    } catch (InvocationTargetException failure) {
      writeThrown(failure.getCause());
    }
  }

  private static void writeThrown(Throwable thrown) throws IOException {
    // A full heap or stack ends the run as it ends a program, and never satisfies `throws`.
    if (thrown instanceof VirtualMachineError) throw withoutHarness((VirtualMachineError) thrown);
    List<String> names = new ArrayList<>();
    for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
      if (!type.isAnonymousClass()) names.add(type.getSimpleName());
    }
    writeLine("throws " + describe(names, "message", cut(thrown.getMessage()), thrown));
  }

  private static void writeSetUpError(Throwable thrown) throws IOException {
    if (thrown instanceof VirtualMachineError) throw withoutHarness((VirtualMachineError) thrown);
    writeError(Refusal.message("refusal.setUpThrew", "thrown", cut(thrown.toString())), thrown);
  }

  private static void writeError(Object refusal, Throwable cause) throws IOException {
    writeLine("error " + describe(new ArrayList<String>(), "refusal", refusal, cause));
  }

  private static String cut(String text) {
    return text == null ? null : text.substring(0, Math.min(text.length(), MESSAGE_LENGTH));
  }

  private static String describe(List<String> names, String key, Object said, Throwable thrown) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("names", names);
    if (said != null) fields.put(key, said);
    for (StackTraceElement frame : thrown == null ? new StackTraceElement[0] : thrown.getStackTrace()) {
      Object file = ((Map<?, ?>) plan.get("files")).get(frame.getClassName());
      if (file == null || frame.getLineNumber() < 1) continue;
      fields.put("file", file);
      fields.put("line", frame.getLineNumber());
      break;
    }
    return Results.lineOf(fields);
  }

  /** Removes the frames of the harness, and those of the reflection through which it called the solution. */
  private static VirtualMachineError withoutHarness(VirtualMachineError fatal) {
    List<StackTraceElement> kept = new ArrayList<>();
    for (StackTraceElement frame : fatal.getStackTrace()) {
      String name = frame.getClassName();
      if (!name.startsWith("localjudge.") && !name.contains(".reflect.")) kept.add(frame);
    }
    fatal.setStackTrace(kept.toArray(new StackTraceElement[0]));
    return fatal;
  }

  private static void writeLine(String line) throws IOException {
    System.out.flush();
    STDOUT.write(((String) plan.get("mark") + line + "\n").getBytes("UTF-8"));
  }
}
