import java.util.Arrays;

/** The same call graph as in mill.go. */
public class Mill {
    static volatile long sink;

    static long digest(int n) {
        long x = sink;
        for (int i = 0; i < n; i++) {
            x = x * 31 + i ^ x >> 7;
        }
        return x;
    }

    static void parse() {
        sink = digest(20000) + 1;
    }

    static int compare(Integer a, Integer b) {
        sink = digest(40);
        return a - b;
    }

    static void order() {
        Integer[] values = new Integer[60];
        Arrays.setAll(values, i -> i * 7919 % 61);
        Arrays.sort(values, Mill::compare);
    }

    static void request() {
        parse();
        order();
        sink++;
    }

    static void serve() {
        for (long end = System.nanoTime() + 1_500_000_000L; System.nanoTime() < end; ) {
            request();
        }
    }

    public static void main(String[] arguments) {
        serve();
    }
}
