import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** Runs javac once for each request. Each run gets a new compiler, which knows nothing of the earlier sources. */
public class CompileServer {
  /** This is far less than javac's own stack, so no source is accepted here that would overflow that one. */
  static final long STACK_BYTES = 320 << 10;
  static final int COMPILE_ERROR = 1;

  public static void main(String[] unused) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    System.out.println("ready");
    for (String line; (line = requests.readLine()) != null; ) {
      String[] args = new String(Base64.getDecoder().decode(line), StandardCharsets.UTF_8).split("\0", -1);
      new Thread(null, null, "javac", STACK_BYTES) {
        public void run() {
          int status = -1;
          try {
            status = com.sun.tools.javac.Main.compile(args, new PrintWriter(new StringWriter()));
          } finally {
            // After a crash, javac's classes may be in any state.
            if (status != 0 && status != COMPILE_ERROR) Runtime.getRuntime().halt(1);
          }
          System.out.println(status == 0 ? "ok" : "failed");
        }
      }.start();
    }
  }
}
