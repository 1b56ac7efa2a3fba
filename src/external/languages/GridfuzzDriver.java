import java.io.BufferedReader;
import java.io.FileReader;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringTokenizer;

/** Calls a Java solution for gridfuzz. The protocol is described in program.rs. */
public final class GridfuzzDriver {
    public static void main(String[] arguments) throws Exception {
        Class<?> owner = Class.forName(arguments[0]);
        Method method = Arrays.stream(owner.getDeclaredMethods())
                .filter(each -> each.getName().equals(arguments[1]) && each.getParameterCount() == 1)
                .findFirst()
                .get();
        method.setAccessible(true);
        boolean takesArrays = method.getParameterTypes()[0].isArray();
        boolean isStatic = Modifier.isStatic(method.getModifiers());

        BufferedReader requests = new BufferedReader(new FileReader(System.getenv("GRIDFUZZ_IN")));
        PrintWriter replies = new PrintWriter(System.getenv("GRIDFUZZ_OUT"));
        replies.println("ready");
        replies.flush();
        for (String request; (request = requests.readLine()) != null; ) {
            int[][] grid = parse(request);
            try {
                Object argument = takesArrays ? grid : toLists(grid);
                Object answer = method.invoke(isStatic ? null : create(owner), argument);
                replies.print("= ");
                replies.println(answer instanceof Object[] ? Arrays.deepToString((Object[]) answer) : answer);
            } catch (InvocationTargetException thrown) {
                thrown.getCause().printStackTrace();
                replies.println("!");
            }
            System.out.flush();
            replies.flush();
        }
    }

    /** An inner class needs an instance of the class round it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor =
                outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
    }

    private static int[][] parse(String request) {
        StringTokenizer numbers = new StringTokenizer(request);
        int rows = Integer.parseInt(numbers.nextToken());
        int[][] grid = new int[rows][Integer.parseInt(numbers.nextToken())];
        for (int[] row : grid) {
            for (int col = 0; col < row.length; col++) {
                row[col] = Integer.parseInt(numbers.nextToken());
            }
        }
        return grid;
    }

    private static List<List<Integer>> toLists(int[][] grid) {
        List<List<Integer>> rows = new ArrayList<>();
        for (int[] row : grid) {
            List<Integer> cells = new ArrayList<>();
            for (int cell : row) {
                cells.add(cell);
            }
            rows.add(cells);
        }
        return rows;
    }
}
