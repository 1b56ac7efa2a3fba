package gridfuzz;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a Java program once for each input, in a new class loader. The protocol is described in
 * warm.rs. In the program, this class stands for {@code FileDescriptor} and for {@code System.exit}.
 */
public final class Warm {
    public static FileDescriptor in = FileDescriptor.in;
    public static FileDescriptor out = FileDescriptor.out;

    /** Null in a fresh process. */
    private static FileOutputStream stdout;
    /** Null until the program exits or throws. */
    private static volatile Integer status;

    private Warm() {}

    public static void exit(int code) {
        if (stdout == null) System.exit(code);
        if (status == null) status = code;
        try {
            // A real exit runs no `finally`, so what one prints must be lost.
            stdout.close();
        } catch (IOException error) {
            status = 1;
        }
        throw new Error("the program has exited");
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new FileReader(System.getenv("GRIDFUZZ_IN")));
        PrintStream replies = new PrintStream(System.getenv("GRIDFUZZ_OUT"));
        replies.println("ready");
        ThreadGroup threads = new ThreadGroup("program") {
            // A fresh process will show the trace.
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                if (status == null) status = 1;
            }
        };
        for (String request; (request = requests.readLine()) != null; ) {
            String[] words = request.split(" ");
            String[] own = Arrays.copyOfRange(arguments, 1, arguments.length);
            if (words.length > 1) own[0] = words[1];
            try (FileInputStream input = new FileInputStream(words[0]);
                    FileOutputStream output = new FileOutputStream(System.getenv("GRIDFUZZ_OUT"))) {
                in = input.getFD();
                out = output.getFD();
                stdout = output;
                status = null;
                System.setIn(new BufferedInputStream(input));
                System.setOut(new PrintStream(new BufferedOutputStream(output), true));
                new Thread(threads, () -> callMain(arguments[0], own), "main").start();
                // A program often leaves its work to a thread with a larger stack.
                while (joinsOneOf(threads)) {}
            }
            replies.write(status == null ? 0 : status);
            replies.print("gridfuzz: end of the run\n");
        }
    }

    private static void callMain(String owner, String[] arguments) {
        try {
            Method main = new Loader().loadClass(owner).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (ReflectiveOperationException | Error thrown) {
            if (status == null) status = 1;
        }
    }

    private static boolean joinsOneOf(ThreadGroup group) throws InterruptedException {
        Thread[] threads = new Thread[group.activeCount() + 1];
        for (int left = group.enumerate(threads); left-- > 0; ) {
            if (threads[left].isDaemon()) continue;
            threads[left].join();
            return true;
        }
        return false;
    }

    /** Defines the program's classes anew, and with them their static fields. */
    private static final class Loader extends ClassLoader {
        private static final Map<String, byte[]> FILES = new ConcurrentHashMap<>();

        Loader() {
            super(getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            // Asking the parent in vain takes an exception.
            if (FILES.containsKey(name) && findLoadedClass(name) == null) return findClass(name);
            return name.equals(Warm.class.getName()) ? Warm.class : super.loadClass(name, resolves);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                if (!FILES.containsKey(name)) {
                    FILES.put(name, Files.readAllBytes(Paths.get("..", name.replace('.', '/') + ".class")));
                }
            } catch (IOException missing) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, FILES.get(name), 0, FILES.get(name).length);
        }
    }
}
