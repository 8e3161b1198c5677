import java.io.*;
import java.util.*;
import java.util.stream.Collectors;

/** This class is never run. The parts of javac that compile it go into the class-data archive. */
public class Sample {
  enum Side { LEFT, RIGHT }

  static class Pair<T extends Comparable<T>> implements Comparable<Pair<T>> {
    T first;
    long second = 1L << 40;

    @Override
    public int compareTo(Pair<T> other) {
      return second != other.second ? Long.compare(second, other.second) : first.compareTo(other.first);
    }
  }

  public static void main(String[] args) throws IOException {
    int[][] table = {{1, 2}, new int[new Scanner(System.in).nextInt()]};
    Map<String, List<Integer>> lists = new HashMap<>();
    try (BufferedReader reader = new BufferedReader(new InputStreamReader(System.in))) {
      for (String line; (line = reader.readLine()) != null; ) {
        lists.computeIfAbsent(line, key -> new ArrayList<>()).add(Integer.parseInt(line) % 2);
      }
    } catch (NumberFormatException | IllegalStateException error) {
      throw new IOException("line " + lists.size(), error);
    } finally {
      do table[0][0] *= -2; while (table[0][0] < 9 && !lists.isEmpty());
    }
    for (List<Integer> list : lists.values()) {
      list.sort(new Comparator<Integer>() {
        public int compare(Integer a, Integer b) {
          return b - a;
        }
      });
      while (list instanceof ArrayList) break;
      System.out.println(list.stream().map(String::valueOf).collect(Collectors.joining(" ")));
    }
    switch (Side.valueOf(args[0])) {
      case LEFT:
        System.out.printf("%.2f %c%n", (double) table.length / 3.0, 'a');
        break;
      default:
        if (args.length > 1) return;
    }
  }
}
